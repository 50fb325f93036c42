package source

import "hash/maphash"

// claudeTree is the shape of a file, one node for each line, from which to tell what a rewind abandoned.
type claudeTree struct {
	nodes []claudeNode
	// places finds a node by the hash of its uuid, so that no line is kept.
	places map[uint64]int32
	// last is the latest node of the conversation's own chain, and tip the latest prompt among them.
	last, tip int32
	prompted  bool
}

type claudeNode struct {
	parent int32
	// thread is the first node of the sub-agent that the row belongs to, or none.
	thread int32
	// wanted is for a row to be read, and prompt for one that the user typed.
	wanted, prompt bool
}

const noNode = -1

var uuidSeed = maphash.MakeSeed()

func hashOf(uuid string) uint64 { return maphash.String(uuidSeed, uuid) }

func newClaudeTree() *claudeTree {
	return &claudeTree{places: map[uint64]int32{}, last: noNode, tip: noNode}
}

// beginsThread tells the first row of a sub-agent that the oldest versions wrote among its parent's rows.
func (r *claudeRow) beginsThread(prompted bool) bool {
	return prompted && r.sidechain && r.root && r.kind == "user"
}

func (t *claudeTree) add(row *claudeRow, whole bool) {
	at, node := int32(len(t.nodes)), claudeNode{parent: noNode, thread: noNode}
	if _, repeated := t.places[hashOf(row.uuid)]; !whole || repeated {
		t.nodes = append(t.nodes, node)
		return
	}
	node.prompt = row.kind == "user" && !row.isResult() && row.prompt() != ""
	node.wanted = row.kind == "user" || row.kind == "assistant" || row.queued
	if parent, known := t.places[hashOf(row.parent)]; known {
		node.parent, node.thread = parent, t.nodes[parent].thread
	} else if row.beginsThread(t.prompted) {
		node.thread = at
	} else if !row.root || row.kind != "user" {
		// Neither a compaction nor a broken link cuts off what came before.
		node.parent = t.last
	}
	if row.uuid != "" {
		t.places[hashOf(row.uuid)] = at
	}
	if node.thread == noNode && (node.wanted || row.uuid != "") {
		if t.last = at; node.prompt {
			t.tip = at
		}
	}
	t.nodes, t.prompted = append(t.nodes, node), t.prompted || node.prompt
}

// prune leaves wanted only the rows of one thread, less each prompt that the last one does not descend
// from and all that followed from it. Other rows off the chain, such as the results of parallel calls, stay.
func (t *claudeTree) prune(thread int32) {
	const (
		joins = iota + 1
		live
		abandoned
	)
	state := make([]uint8, len(t.nodes))
	for at := t.tip; at != noNode; at = t.nodes[at].parent {
		state[at] = live
	}
	for at := range t.nodes {
		node := &t.nodes[at]
		// A chain with a root of its own stays too: nothing says that it was withdrawn.
		if state[at] != live && node.parent != noNode && state[node.parent] != 0 {
			if state[at] = joins; node.prompt || state[node.parent] == abandoned {
				state[at] = abandoned
			}
		}
		node.wanted = node.wanted && node.thread == thread && state[at] != abandoned
	}
}
