package office

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parley/internal/fault"
)

// maxElements bounds the elements in memory at once, each of which takes many times its size in the file.
const maxElements = 3_000_000

// node is an XML element. Names are local, so Strict files read as Transitional
// ones do. Its methods take nil for an element that is absent.
type node struct {
	name     string
	attrs    []xml.Attr
	children []*node
	text     string
}

func newDecoder(r io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 4096))
	// A part is UTF-8 or, with a byte order mark, UTF-16.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return decoder
}

// parseXML returns the root element. The children of an element named streamed
// go to visit one by one, and are not kept.
func parseXML(r io.Reader, streamed string, visit func(*node)) *node {
	type frame struct {
		*node
		chars      []byte
		heldBefore int
	}
	decoder, held := newDecoder(r), 0
	stack := []frame{{node: &node{}}}
	for {
		token, err := decoder.RawToken()
		top := &stack[len(stack)-1]
		if errors.Is(err, io.EOF) && len(stack) == 1 && len(top.children) > 0 {
			return top.children[0]
		}
		check(err)
		switch token := token.(type) {
		case xml.StartElement:
			checkDepth(len(stack))
			stack = append(stack, frame{node: &node{name: token.Name.Local, attrs: token.Attr}, heldBefore: held})
			if held++; held > maxElements {
				panic(fault.TooLarge("3,000,000 XML elements"))
			}
		case xml.CharData:
			if len(top.children) == 0 {
				top.chars = append(top.chars, token...)
			}
		case xml.EndElement:
			if top.name != token.Name.Local {
				panic(damaged("element %q is closed by %q", top.name, token.Name.Local))
			}
			top.text = string(top.chars)
			stack = stack[:len(stack)-1]
			parent, done := &stack[len(stack)-1], []*node{top.node}
			if top.name == "AlternateContent" {
				done = top.alternative()
			}
			if visit == nil || parent.name != streamed {
				parent.children = append(parent.children, done...)
				continue
			}
			for _, n := range done {
				visit(n)
			}
			held, parent.chars = top.heldBefore, nil
		}
	}
}

// alternative returns the first of the forms in which the same content is given.
func (n *node) alternative() []*node {
	for _, form := range n.children {
		if len(form.children) > 0 {
			return form.children
		}
	}
	return nil
}

// at follows a path of first children.
func (n *node) at(path ...string) *node {
	for _, name := range path {
		parent := n
		n = nil
		for _, child := range parent.elements() {
			if child.name == name {
				n = child
				break
			}
		}
	}
	return n
}

func (n *node) elements() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

// all yields the outermost descendants that have the name.
func (n *node) all(name string) iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(name, yield) }
}

func (n *node) walk(name string, yield func(*node) bool) bool {
	for _, child := range n.elements() {
		if child.name == name && !yield(child) || child.name != name && !child.walk(name, yield) {
			return false
		}
	}
	return true
}

func (n *node) find(name string) *node {
	for found := range n.all(name) {
		return found
	}
	return nil
}

func (n *node) value() string {
	if n == nil {
		return ""
	}
	return n.text
}

// joined is the text of the descendants that have the name.
func (n *node) joined(name, separator string) string {
	var texts []string
	for found := range n.all(name) {
		texts = append(texts, found.text)
	}
	return strings.Join(texts, separator)
}

// attr prefers an attribute with a prefix: a slide has both id and r:id.
func (n *node) attr(name string) (value string) {
	if n == nil {
		return ""
	}
	for _, a := range n.attrs {
		if a.Name.Local == name && a.Name.Space != "xmlns" && (value == "" || a.Name.Space != "") {
			value = a.Value
		}
	}
	return value
}

func (n *node) number(attribute string, otherwise int) int {
	if value, err := strconv.ParseInt(n.attr(attribute), 10, 32); err == nil {
		return int(value)
	}
	return otherwise
}

// isOn reads a switch of Word's, which is on unless its value says otherwise.
func (n *node) isOn() bool { return n != nil && !isFalse(n.attr("val")) }

func isTrue(value string) bool  { return value == "1" || value == "true" }
func isFalse(value string) bool { return value == "0" || value == "false" || value == "off" }
