package runtime

import (
	"context"

	"github.com/creachadair/jrpc2"
	"github.com/creachadair/jrpc2/channel"
	"github.com/creachadair/jrpc2/handler"
	"github.com/stretchr/testify/require"

	"parley/internal/api"
	"parley/internal/client"
	"parley/internal/fault"
	"parley/internal/protocol"
)

// person is the same world, as another account finds it.
type person struct {
	*world
	id string
}

func (w *world) member(name string) person { return w.join(protocol.NewAccount{Name: name}) }

func (w *world) administrator(name string) person { return w.join(protocol.NewAccount{Name: name, Admin: true}) }

func (w *world) join(asked protocol.NewAccount) person {
	id := must(w.Accounts.Add(asked))(w.t).ID
	must(w.Credits.Grant(protocol.CreditGrant{Account: id, Credits: "1000"}))(w.t)
	return w.as(id)
}

func (w *world) as(account string) person {
	theirs := *w
	theirs.Client = client.New(client.Options{Dial: func() (channel.Channel, error) { return w.dialAs(account) }})
	w.t.Cleanup(theirs.Close)
	require.NoError(w.t, theirs.Events.Subscribe())
	return person{&theirs, account}
}

func (w *world) dialAs(account string) (channel.Channel, error) {
	backend, _ := backends.Load(w.folders.Data)
	services, end := backend.(*api.Backend).For(api.Visitor{Account: account})
	all := handler.Map{}
	for name, method := range services.Methods() {
		all[name] = func(ctx context.Context, request *jrpc2.Request) (result any, err error) {
			if err = method.Admit(); err == nil {
				result, err = handler.New(method.Function)(ctx, request)
			}
			if err != nil {
				return nil, (&jrpc2.Error{Code: protocol.FaultErrorCode}).WithData(fault.From(err))
			}
			return result, nil
		}
	}
	near, far := channel.Direct()
	rpc := jrpc2.NewServer(all, &jrpc2.ServerOptions{Concurrency: 16}).Start(far)
	go func() {
		_ = rpc.Wait()
		end()
	}()
	return near, nil
}
