package computer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"

	"parley/internal/timeline"
	"parley/internal/tool"
	"parley/internal/tool/computer/atspi"
	"parley/internal/tool/computer/screen"
)

// call is an action as one person's conversations have it.
type call struct {
	kit   *Kit
	owner string
	action
}

func (c call) foresee(ctx context.Context, arguments json.RawMessage) (effect timeline.Effect, _ error) {
	var r request
	if err := json.Unmarshal(arguments, &r); err != nil {
		return effect, err
	} else if _, err := r.strokes(); err != nil {
		return effect, err
	}
	effect = timeline.Effect{Kind: timeline.Controls, Action: c.kind, Reason: r.Reason}
	if c.kind == listing {
		effect.Scope = c.name
		return effect, nil
	}
	err := c.kit.examine(tool.Around(ctx).Conversation, func() error { return c.describe(ctx, r, &effect) })
	return effect, err
}

// describe adds the target to an effect. Its summary never has what is typed.
func (c call) describe(ctx context.Context, r request, effect *timeline.Effect) error {
	s, err := c.kit.open()
	if err != nil {
		return err
	}
	defer s.Close()
	w, err := find(s, uint32(r.Window))
	if err != nil {
		return err
	} else if _, err := r.point(w.Bounds.Size()); err != nil {
		return err
	}
	fields := c.fields(ctx, w)
	defer fields.Close()
	aim := target{Identity: w.identity, Size: w.Bounds.Size(), Caution: c.caution(w, fields.Field(ctx, w.Focused))}
	picture, err := photograph(ctx, s, w)
	if err != nil {
		return err
	} else if c.points() {
		ring(picture, image.Pt(int(r.X), int(r.Y)))
	}
	file, err := encode(picture)
	if err != nil {
		return err
	}
	kept, err := tool.Around(ctx).Keep(file)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(aim)
	effect.Application, effect.Window, effect.Picture, effect.Target = w.name(), w.title(), &kept, string(encoded)
	effect.Summary = strings.TrimSuffix(w.name()+" · "+w.title(), " · ")
	if effect.Guarded = aim.Caution != ""; !effect.Guarded {
		effect.Scope = w.scope()
	}
	return err
}

// fields reads nothing for an action that cannot change one.
func (c call) fields(ctx context.Context, w window) *atspi.Reader {
	if !c.enters() && c.kind != clicking {
		return new(atspi.Reader)
	}
	return atspi.Open(ctx, c.kit.Bus, w.Process)
}

func (c call) run(ctx context.Context, arguments json.RawMessage) (result tool.Result, _ error) {
	around := tool.Around(ctx)
	defer c.kit.forget(around.Conversation)
	var r request
	if err := json.Unmarshal(arguments, &r); err != nil {
		return result, err
	} else if around.Foreseen == nil {
		return result, errors.New("the call was not examined; make it again")
	}
	err := c.kit.act(ctx, c.owner, around, func(ctx context.Context, s screen.Screen) (err error) {
		if c.kind == listing {
			result.Text, err = list(s)
		} else {
			result, err = c.perform(ctx, s, r, *around.Foreseen)
		}
		return err
	})
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		err = errStopped
	}
	return result, err
}

func (c call) perform(ctx context.Context, s screen.Screen, r request, approved timeline.Effect) (result tool.Result, _ error) {
	var aim target
	if err := json.Unmarshal([]byte(approved.Target), &aim); err != nil {
		return result, err
	}
	w, err := aim.again(s, uint32(r.Window))
	if err != nil {
		return result, err
	} else if aim.Caution == inPasswordField && w.title() != approved.Window {
		return result, errors.New("the window's title has changed since the user was asked; take a new screenshot")
	} else if c.points() && w.Bounds.Size() != aim.Size {
		return result, errors.New("the window has changed its size since the user was asked; take a new screenshot")
	}
	fields := c.fields(ctx, w)
	defer fields.Close()
	check := func() error {
		now, err := aim.again(s, w.ID)
		if err != nil {
			return err
		}
		return aim.allows(c.caution(now, fields.Field(ctx, now.Focused)), c.kind == typing)
	}
	if c.kind == looking {
		return screenshot(ctx, s, w, check)
	} else if err := s.Activate(ctx, w.Window); err != nil {
		return result, err
	}
	if c.enters() {
		strokes, _ := r.strokes() // which foresee has checked
		if sent, err := s.Press(ctx, w.Window, strokes, check); err != nil {
			return result, fmt.Errorf("%d of %d keys were sent: %w", sent, len(strokes), err)
		}
		return tool.Result{Text: "The window got the keys."}, nil
	}
	at, err := r.point(aim.Size)
	if err = errors.Join(err, check()); err != nil {
		return result, err
	}
	button, times := r.presses()
	return tool.Result{Text: "Done."}, s.Click(ctx, w.Window, at, button, times)
}

// screenshot checks afterwards, since the window may have come to show something else meanwhile.
func screenshot(ctx context.Context, s screen.Screen, w window, check func() error) (tool.Result, error) {
	picture, err := photograph(ctx, s, w)
	if err != nil {
		return tool.Result{}, err
	} else if err := check(); err != nil {
		return tool.Result{}, err
	}
	file, err := encode(picture)
	text := fmt.Sprintf("%s, %q, %d×%d. Give points in this picture's pixels.", w.name(), w.title(), picture.Rect.Dx(), picture.Rect.Dy())
	return tool.Result{Text: text, Files: []tool.File{file}}, err
}

func list(s screen.Screen) (string, error) {
	all, err := s.Windows()
	var lines []string
	running := processes()
	for _, one := range all {
		w := running.identify(one)
		if w.parley {
			continue
		}
		size := shownSize(w.Bounds.Size())
		line := fmt.Sprintf("%d: %q, %q, %d×%d", w.ID, w.name(), w.title(), size.X, size.Y)
		if w.keepsPasswords() {
			line = fmt.Sprintf("%d: %q, title withheld", w.ID, w.name())
		}
		if w.Hidden {
			line += ", minimised or on another workspace"
		} else if w.Focused {
			line += ", focused"
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return "No window is open, apart from any that show Parley.", err
	}
	return "Number: application, title, size of its screenshot. Windows that show Parley are left out.\n" + strings.Join(lines, "\n"), err
}
