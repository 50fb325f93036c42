package api

import (
	"iter"
	"reflect"
	"slices"

	"parley/internal/access"
)

// membersService is a service of which members may call some methods. Every
// other method is for administrators, so a new one is closed until it is opened.
type membersService interface{ forMembers() []string }

// Method is one that a connection can call.
type Method struct {
	Function any
	// Admit says whether the caller may, as of now.
	Admit func() error
}

// Methods returns each by its name on the wire.
func (s Services) Methods() iter.Seq2[string, Method] {
	return func(yield func(string, Method) bool) {
		for field, service := range reflect.ValueOf(s).Fields() {
			var open []string
			if shared, some := service.Interface().(membersService); some {
				open = shared.forMembers()
			}
			for method, function := range service.Methods() {
				admit := s.System.admin
				if slices.Contains(open, method.Name) {
					admit = s.System.member
				}
				if !yield(field.Name+"."+method.Name, Method{function.Interface(), admit}) {
					return
				}
			}
		}
	}
}

// account is the caller's, as it is now.
func (c caller) account() access.Account { return c.backend.People.Get(c.owner) }

func (c caller) member() error {
	if !c.account().Active() {
		return access.ErrSignedOut
	}
	return nil
}

func (c caller) admin() error { return c.backend.Admin(c.owner) }

// Admin refuses anyone but an administrator.
func (b *Backend) Admin(account string) error {
	if a := b.People.Get(account); !a.Active() {
		return access.ErrSignedOut
	} else if !a.Admin {
		return access.ErrAdminsOnly
	}
	return nil
}
