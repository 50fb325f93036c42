package acptest

import (
	"cmp"
	"crypto/rand"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func (s *script) absolute(path string) string {
	if !filepath.IsAbs(path) {
		s.with(func() { path = filepath.Join(s.folder, path) })
	}
	return path
}

// begin announces a call, and returns a way to update it, or nil if it may not run.
func (s *script) begin(call object) func(object) {
	id := rand.Text()
	call["toolCallId"], call["status"] = id, "pending"
	s.update("tool_call", maps.Clone(call))
	update := func(change object) {
		change["toolCallId"] = id
		s.update("tool_call_update", change)
	}
	if s.setting("mode") != "auto" {
		result, _ := s.request(s.ctx, "session/request_permission", object{"toolCall": call, "options": []object{
			{"optionId": "always", "kind": "allow_always", "name": "Always"},
			{"optionId": "once", "kind": "allow_once", "name": "Allow"},
			{"optionId": "no", "kind": "reject_once", "name": "Reject"},
		}})
		if choice := result.Get("outcome.optionId").Str; choice != "once" {
			if choice == "no" {
				update(object{"status": "failed"})
				s.say("Denied.")
			}
			return nil
		}
	}
	update(object{"status": "in_progress"})
	return update
}

func (s *script) edit(name, content string) {
	path := s.absolute(name)
	change := object{"type": "diff", "path": path, "newText": content}
	if old, err := os.ReadFile(path); err == nil {
		change["oldText"] = string(old)
	}
	update := s.begin(object{
		"kind": "edit", "title": "Edit " + name, "content": []object{change}, "locations": []object{{"path": path}}, "rawInput": object{"path": name},
	})
	if update == nil {
		return
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		update(object{"status": "failed", "rawOutput": err.Error()})
		return
	}
	update(object{"status": "completed"})
	s.say("Edited.")
}

func (s *script) run(line string) {
	update := s.begin(object{"kind": "execute", "title": line, "rawInput": object{"command": line, "cwd": s.absolute("."), "description": "The script says to run it."}})
	if update == nil {
		return
	}
	output := func(data string) { update(object{"_meta": object{"terminal_output": object{"data": data}}}) }
	output("$ " + line + "\n")
	status, exit := "completed", 0
	switch program, _, _ := strings.Cut(line, " "); program {
	case "false":
		status, exit = "failed", 1
	case "sleep":
		s.wait(0)
		return
	case "yes":
		for range 100 {
			output(strings.Repeat("y\n", 1024))
		}
	}
	output("done\n")
	update(object{"status": status, "_meta": object{"terminal_exit": object{"exit_code": exit}}})
}

func (s *script) calls(count int) {
	for i := range count {
		s.update("tool_call", object{"toolCallId": rand.Text(), "kind": "read", "title": "Read file " + strconv.Itoa(i), "status": "completed"})
	}
}

func (s *script) useFile(method, path, content string) {
	if result, err := s.request(s.ctx, method, object{"path": s.absolute(path), "content": content}); err != nil {
		s.say("Error: " + err.Error())
	} else {
		s.say(cmp.Or(result.Get("content").Str, "Written."))
	}
}

func (s *script) form() {
	result, _ := s.request(s.ctx, "elicitation/create", object{"mode": "form", "message": "Tell me about yourself.", "requestedSchema": object{
		"type": "object", "required": []string{"name"}, "properties": object{
			"name":   object{"type": "string", "title": "Name"},
			"colour": object{"type": "string", "title": "Colour", "enum": []string{"red", "blue"}},
			"age":    object{"type": "integer", "title": "Age", "minimum": 0},
		},
	}})
	s.say(strings.TrimSpace(result.Get("action").Str + " " + result.Get("content").Raw))
}
