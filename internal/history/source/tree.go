package source

import "hash/maphash"

// link is what a line says of its place in a tree.
type link struct {
	id, parent string
	// root begins the conversation afresh, and thread a sub-agent's among its rows.
	root, thread bool
	// wanted is for a row to be read, and prompt for one that the user typed.
	wanted, prompt bool
}

// tree is the shape of a file whose rows name their parents, with a node for each line.
type tree struct {
	nodes []node
	// places finds a node by the hash of its id, so that no line is kept.
	places map[uint64]int32
	// last is the latest node outside any thread, and tip the latest prompt among them.
	last, tip int32
}

type node struct {
	// thread is the first node of the thread that this is in, if any.
	parent, thread int32
	wanted, prompt bool
}

const noNode = -1

var idSeed = maphash.MakeSeed()

func hashOf(id string) uint64 { return maphash.String(idSeed, id) }

func newTree() *tree { return &tree{places: map[uint64]int32{}, last: noNode, tip: noNode} }

func (t *tree) add(l link) {
	at, n := int32(len(t.nodes)), node{parent: noNode, thread: noNode}
	if _, repeated := t.places[hashOf(l.id)]; repeated || l.id == "" && !l.wanted {
		t.nodes = append(t.nodes, n)
		return
	}
	if parent, known := t.places[hashOf(l.parent)]; known {
		n.parent, n.thread = parent, t.nodes[parent].thread
	} else if l.thread {
		n.thread = at
	} else if !l.root {
		// Neither a compaction nor a broken link cuts off what came before.
		n.parent = t.last
	}
	if l.id != "" {
		t.places[hashOf(l.id)] = at
	}
	if n.wanted, n.prompt = l.wanted, l.prompt; n.thread == noNode {
		if t.last = at; l.prompt {
			t.tip = at
		}
	}
	t.nodes = append(t.nodes, n)
}

func (t *tree) ancestry(of int32) []bool {
	on := make([]bool, len(t.nodes))
	for at := of; at != noNode; at = t.nodes[at].parent {
		on[at] = true
	}
	return on
}

// chain picks the rows that the last one descends from.
func (t *tree) chain() func(n int) bool {
	live := t.ancestry(t.last)
	return func(n int) bool { return live[n] && t.nodes[n].wanted }
}

// pruned picks the rows of the thread that begins with an id, or else of none, less each prompt that the last
// one does not descend from and all that followed from it. Other rows off the chain stay, such as the results
// of parallel calls. So does a chain with a root of its own, since nothing says that it was withdrawn.
func (t *tree) pruned(thread string) func(n int) bool {
	first, known := t.places[hashOf(thread)]
	if thread == "" {
		first = noNode
	} else if !known {
		return func(int) bool { return false }
	}
	joined, abandoned := t.ancestry(t.tip), make([]bool, len(t.nodes))
	for at, n := range t.nodes {
		if !joined[at] && n.parent != noNode && joined[n.parent] {
			joined[at], abandoned[at] = true, n.prompt || abandoned[n.parent]
		}
	}
	return func(n int) bool { return t.nodes[n].wanted && t.nodes[n].thread == first && !abandoned[n] }
}
