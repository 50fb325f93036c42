package checkpoint

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"parley/internal/workspace/git"
)

// A checkpoint's tree has each file under filesTree. Under modesTree are the
// permissions, in octal, of those that have unusual ones, which git cannot hold.
const (
	filesTree = "files/"
	modesTree = "modes/"
)

// The modes of a tree's entries. A file that is left out is held as a submodule that leads nowhere.
const (
	absent     = "000000"
	ordinary   = "100644"
	executable = "100755"
	link       = "120000"
	leftOut    = "160000"
	nowhere    = "1111111111111111111111111111111111111111"
	emptyTree  = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
)

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// record hands the changes to fast-import, which takes bytes as they are and never looks at the folder.
func (u *update) record(ctx context.Context, runner git.Runner) error {
	reader, writer := io.Pipe()
	written := make(chan struct{})
	go func() {
		defer close(written)
		_ = writer.CloseWithError(u.write(bufio.NewWriterSize(writer, 64<<10)))
	}()
	var answer strings.Builder
	err := runner.Pipe(ctx, reader, &answer, "fast-import", "--quiet", "--done", "--depth=0")
	_ = reader.Close()
	<-written
	if err != nil {
		return err
	}
	u.next.unsaved += len(u.changed) + len(u.gone)
	switch words := strings.Fields(answer.String()); {
	case len(words) > 0 && words[0] == "missing":
		u.next.ID = emptyTree
	case len(words) > 2 && validID.MatchString(words[2]):
		u.next.ID = words[2]
	default:
		return git.Failed(fmt.Sprintf("fast-import answered %q", answer.String()))
	}
	return nil
}

func (u *update) write(w *bufio.Writer) error {
	fmt.Fprint(w, "commit refs/heads/main\ncommitter Parley <> 0 +0000\ndata 0\n")
	if u.last.ID != "" && u.last.ID != emptyTree {
		fmt.Fprintf(w, "M 040000 %s \"\"\n", u.last.ID)
	}
	for _, path := range u.gone {
		remove(w, path)
	}
	for _, at := range u.changed {
		if err := u.writeFile(w, &u.next.Entries[at]); err != nil {
			return err
		}
	}
	// The reset leaves the branch unborn, so no ref is written.
	fmt.Fprint(w, "ls \"\"\n\nreset refs/heads/main\n\ndone\n")
	return w.Flush()
}

func remove(w io.Writer, path string) {
	fmt.Fprintf(w, "D %s\nD %s\n", quoted(filesTree, path), quoted(modesTree, path))
}

func (u *update) writeFile(w io.Writer, e *entry) error {
	var content []byte
	if !e.LeftOut {
		var err error
		content, err = e.read(u.root)
		e.LeftOut, e.Sum = err != nil, sum(content)
	}
	if old, found := u.last.find(e.Path); found && unusual(old.Mode) {
		remove(w, e.Path)
	}
	mode := ordinary
	switch {
	case e.LeftOut:
		_, err := fmt.Fprintf(w, "M %s %s %s\n", leftOut, nowhere, quoted(filesTree, e.Path))
		return err
	case !e.Mode.IsRegular():
		mode = link
	case e.Mode&0o100 != 0:
		mode = executable
	}
	if unusual(e.Mode) {
		fmt.Fprintf(w, "M %s inline %s\ndata 3\n%03o\n", ordinary, quoted(modesTree, e.Path), e.Mode.Perm())
	}
	fmt.Fprintf(w, "M %s inline %s\ndata %d\n", mode, quoted(filesTree, e.Path), len(content))
	_, err := w.Write(append(content, '\n'))
	return err
}

func unusual(mode fs.FileMode) bool {
	perm := mode.Perm() | 0o022
	return mode.IsRegular() && perm != 0o666 && perm != 0o777
}

func quoted(tree, path string) string { return `"` + tree + escapes.Replace(path) + `"` }
