package windowtest

import (
	"encoding/json"
	"errors"
)

// Page is the document in a window. It is for one goroutine at a time.
type Page struct{ inspector *inspector }

// Quote returns text as a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// Element returns JavaScript for the first element that a CSS selector matches.
func Element(selector string) string { return "document.querySelector(" + Quote(selector) + ")" }

// evaluations is the group in which the inspector keeps each promise that Eval makes.
const evaluations = "evaluations"

type evaluation struct {
	Result struct {
		ObjectID    string
		Value       json.RawMessage
		Description string
	}
	WasThrown bool
}

// Eval decodes a JavaScript expression's value into result, which may be nil. A promise is awaited.
func (p *Page) Eval(expression string, result any) error {
	var promise, settled evaluation
	wrapped := "(async () => (" + expression + "))().catch(error => Promise.reject(new Error(error)))"
	if err := p.inspector.call("Runtime.evaluate", object{"expression": wrapped, "objectGroup": evaluations}, &promise); err != nil {
		return err
	}
	if promise.WasThrown {
		return errors.New(promise.Result.Description)
	}
	wait := object{"promiseObjectId": promise.Result.ObjectID, "returnByValue": true}
	if err := p.inspector.call("Runtime.awaitPromise", wait, &settled); err != nil {
		return err
	}
	if settled.WasThrown {
		return errors.New(settled.Result.Description)
	}
	if result == nil || settled.Result.Value == nil {
		return nil
	}
	return json.Unmarshal(settled.Result.Value, result)
}

// Await polls until a JavaScript expression is truthy, across page loads and exceptions.
func (p *Page) Await(expression string) error {
	var problem error
	err := Eventually(expression, func() (holds bool) {
		problem = p.Eval("Boolean("+expression+")", &holds)
		return holds || errors.Is(problem, errPageGone)
	})
	return errors.Join(err, problem)
}
