package providertest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// Request is a chat request that the server received.
type Request struct {
	Model    string
	Messages []Message
	// Tools are the names of the tools on offer.
	Tools  []string
	Header http.Header
	Body   []byte
}

// Message is one message of a request, the system prompt included.
type Message struct {
	Role    string
	Content string
	// Images are the data URLs of its pictures.
	Images []string
	Calls  []Call
	// ToolCallID is the call that a message of the role "tool" answers.
	ToolCallID string
}

// Call is a tool call in an assistant's message.
type Call struct{ ID, Name, Arguments string }

type function struct {
	ID       string
	Function struct{ Name, Arguments string }
}

// content is a string, or a list of texts and pictures.
type content struct {
	text   string
	images []string
}

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, &c.text)
	}
	var parts []struct {
		Text  string
		Image struct{ URL string } `json:"image_url"`
	}
	err := json.Unmarshal(data, &parts)
	for _, part := range parts {
		c.text += part.Text
		if part.Image.URL != "" {
			c.images = append(c.images, part.Image.URL)
		}
	}
	return err
}

// parse fills the request from its Body.
func (r *Request) parse() error {
	var body struct {
		Model    string
		Tools    []function
		Messages []struct {
			Role       string
			Content    content
			Calls      []function `json:"tool_calls"`
			ToolCallID string     `json:"tool_call_id"`
		}
	}
	if json.Unmarshal(r.Body, &body) != nil || len(body.Messages) == 0 {
		return errors.New("the request has no readable messages")
	}
	r.Model = body.Model
	for _, offered := range body.Tools {
		r.Tools = append(r.Tools, offered.Function.Name)
	}
	for _, sent := range body.Messages {
		message := Message{Role: sent.Role, Content: sent.Content.text, Images: sent.Content.images, ToolCallID: sent.ToolCallID}
		for _, call := range sent.Calls {
			message.Calls = append(message.Calls, Call{call.ID, call.Function.Name, call.Function.Arguments})
		}
		r.Messages = append(r.Messages, message)
	}
	return checkPairing(r.Messages)
}

// checkPairing wants each call answered once, straight after its message.
func checkPairing(messages []Message) error {
	open := map[string]bool{}
	for _, message := range messages {
		if message.Role == "tool" {
			if !open[message.ToolCallID] {
				return fmt.Errorf("the result for %q answers no open call", message.ToolCallID)
			}
			delete(open, message.ToolCallID)
			continue
		}
		if len(open) > 0 {
			break
		}
		for _, call := range message.Calls {
			if call.ID == "" || open[call.ID] {
				return fmt.Errorf("the call id %q is empty or used twice", call.ID)
			}
			open[call.ID] = true
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("%d calls have no result", len(open))
	}
	return nil
}
