package computer

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"parley/internal/notify/desktop"
	"parley/internal/protocol"
	"parley/internal/tool"
	"parley/internal/tool/computer/screen"
	"parley/internal/tool/computer/x11"
)

var (
	errStopped = errors.New("the user stopped your control of the computer")
	errTaken   = errors.New("another conversation controls the computer; tell the user, and try again when it has finished")
	errAtOnce  = errors.New("computer calls must be made one at a time, since each depends on what the last one did; make this one again after that one's result")
)

// control is one conversation's hold on the desktop, from its first call until its turn stops running.
type control struct {
	owner, conversation string
	ended               context.Context
	end                 context.CancelFunc

	// gone is closed once its indicator has, and earlier is that of the control before it.
	gone, earlier chan struct{}

	acting sync.Mutex
	screen screen.Screen
}

func (k *Kit) open() (screen.Screen, error) { return x11.Open(k.Display) }

// act does work with the indicator showing. Its context ends with the control.
func (k *Kit) act(ctx context.Context, owner string, around tool.Surroundings, work func(context.Context, screen.Screen) error) error {
	c, err := k.take(ctx, owner, around)
	if err != nil {
		return err
	}
	c.acting.Lock()
	defer c.acting.Unlock()
	if c.ended.Err() != nil {
		return errStopped
	} else if c.screen == nil {
		if c.screen, err = k.indicate(c); err != nil {
			k.release(c)
			return err
		}
	}
	working, cancel := context.WithCancel(c.ended)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	if err = work(working, c.screen); ctx.Err() != nil {
		k.release(c) // the turn may have ended before the control began
	}
	return err
}

func (k *Kit) indicate(c *control) (screen.Screen, error) {
	if c.earlier != nil {
		<-c.earlier // which holds Esc until then
	}
	s, err := k.open()
	if err != nil {
		return nil, err
	}
	if err := s.Indicate(sign(desktop.LanguageOf(k.Paths)), func() { c.end(); k.leaving.Go(func() { k.halt(c) }) }); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// take shares a conversation's control with those that it delegates to.
func (k *Kit) take(ctx context.Context, owner string, around tool.Surroundings) (*control, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	} else if k.control == nil {
		k.control = &control{owner: owner, conversation: around.Conversation, gone: make(chan struct{}), earlier: k.gone}
		k.control.ended, k.control.end = context.WithCancel(context.Background())
		k.Events.PublishToAll(protocol.Event{Type: protocol.ControlChanged})
	} else if holder := k.control.conversation; holder != around.Conversation && !slices.Contains(around.Above, holder) {
		return nil, errTaken
	}
	return k.control, nil
}

func (k *Kit) current() *control {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.control
}

// Control says whether an agent controls the desktop. Only its starter learns in which conversation.
func (k *Kit) Control(asker string) (shown protocol.DesktopControl) {
	c := k.current()
	if shown.Active = c != nil; shown.Active && c.owner == asker {
		shown.Conversation = c.conversation
	}
	return shown
}

// Halt ends the control, if there is any, and the turn that had it.
func (k *Kit) Halt() {
	if c := k.current(); c != nil {
		k.halt(c)
	}
}

// halt keeps the ended control in place until the turn is over, so that a later call cannot take a new one.
func (k *Kit) halt(c *control) {
	c.end()
	k.Stop(c.owner, c.conversation)
	k.release(c)
}

// Release ends a conversation's control, once its turn has stopped running. It does not block.
func (k *Kit) Release(conversation string) {
	k.forget(conversation)
	if c := k.current(); c != nil && c.conversation == conversation {
		k.release(c)
	}
}

func (k *Kit) release(c *control) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.control != c {
		return
	}
	k.control, k.gone = nil, c.gone
	c.end()
	k.Events.PublishToAll(protocol.Event{Type: protocol.ControlChanged})
	k.leaving.Go(func() {
		defer close(c.gone)
		c.acting.Lock()
		defer c.acting.Unlock()
		if c.screen != nil {
			c.screen.Close()
		}
	})
}

// Close ends all control.
func (k *Kit) Close() {
	if c := k.current(); c != nil {
		k.release(c)
	}
	k.leaving.Wait()
}

// together is how soon after one call another is taken to be of the same round.
const together = 2 * time.Second

// examine refuses the second call of a round. The two would run in any order, and its card would show a window that the first then changes.
func (k *Kit) examine(conversation string, look func() error) error {
	k.mu.Lock()
	second := time.Since(k.foreseen[conversation]) < together
	if !second {
		k.foreseen[conversation] = time.Now()
	}
	k.mu.Unlock()
	if second {
		return errAtOnce
	} else if err := look(); err != nil {
		k.forget(conversation)
		return err
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.foreseen[conversation] = time.Now() // since looking takes a while
	return nil
}

func (k *Kit) forget(conversation string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.foreseen, conversation)
}
