package importer

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"parley/internal/agent"
	"parley/internal/fault"
	"parley/internal/history"
	"parley/internal/history/source"
	"parley/internal/protocol"
	"parley/internal/timeline"
)

// keptScans lets a preview in one client outlast scans in another.
const keptScans = 4

type scan struct {
	id, upload string
	trees      []*tree
}

var sources = append(slices.Clone(source.All), source.ChatGPT, source.ClaudeAI, parley)

// Sources lists the programs whose history can be imported.
func (m *Importer) Sources() []protocol.HistorySource {
	listed := make([]protocol.HistorySource, len(sources))
	for i, s := range sources {
		listed[i] = protocol.HistorySource{ID: s.ID, Name: s.Name}
	}
	return listed
}

// Scan finds conversations, and says how each stands in Parley.
func (m *Importer) Scan(ctx context.Context, owner string, asked protocol.HistoryScan) (protocol.Findings, error) {
	found, unread, err := m.look(ctx, owner, asked)
	var roster agent.Roster
	if err == nil {
		roster.Projects, _, err = m.Conversations.Store.Projects(ctx, owner)
	}
	next := &scan{id: timeline.NewID(), upload: asked.Upload, trees: forestOf(found)}
	findings := protocol.Findings{Scan: next.id, Findings: append([]protocol.Finding{}, unread...)}
	projects := map[string]string{"": ""}
	for i := 0; err == nil && i < len(next.trees); i++ {
		var finding protocol.Finding
		finding, err = m.standing(ctx, owner, next.trees[i])
		if _, known := projects[finding.Folder]; !known {
			projects[finding.Folder] = projectAt(roster.Projects, finding.Folder)
		}
		finding.Project = projects[finding.Folder]
		findings.Findings = append(findings.Findings, finding)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if err == nil {
		m.scans[owner] = append(m.scans[owner], next)
	}
	if m.dropUpload(owner, next.upload); len(m.scans[owner]) > keptScans {
		oldest := m.scans[owner][0]
		m.scans[owner] = slices.Delete(m.scans[owner], 0, 1)
		m.dropUpload(owner, oldest.upload)
	}
	return findings, err
}

func projectAt(projects []agent.Project, folder string) string {
	resolved, err := filepath.EvalSymlinks(folder)
	if at := slices.IndexFunc(projects, func(p agent.Project) bool { return p.Folder == resolved }); err == nil && at >= 0 {
		return projects[at].ID
	}
	return ""
}

// look returns every conversation, and the stores that could not be read.
func (m *Importer) look(ctx context.Context, owner string, asked protocol.HistoryScan) (found []*tree, unread []protocol.Finding, err error) {
	at := slices.IndexFunc(sources, func(s history.Source) bool { return s.ID == asked.Source })
	switch {
	case asked.Upload != "":
		found, err = m.lookInExport(ctx, m.uploadFolder(owner, asked.Upload))
		return found, nil, err
	case asked.Source != "" && at < 0:
		ids := make([]string, len(sources))
		for i, s := range sources {
			ids[i] = s.ID
		}
		return nil, nil, fault.New(fault.NotFound, "There is no source %q. The sources are %s.", asked.Source, strings.Join(ids, ", "))
	case at >= 0 && sources[at].Scan == nil:
		return nil, nil, fault.BadRequest(sources[at].Name + " is imported from its export; give that file")
	}
	home, err := homeOf(asked.Env)
	if err != nil {
		return nil, nil, err
	}
	each, failures := make([][]*tree, len(sources)), make([]error, len(sources))
	var scans errgroup.Group
	scans.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range sources {
		if s.Scan != nil && (at < 0 || at == i) {
			scans.Go(func() error {
				failures[i] = guarded(func() error {
					return s.Scan(ctx, home, func(f history.Found) { each[i] = append(each[i], &tree{Found: f, source: s}) })
				})
				return ctx.Err()
			})
		}
	}
	err = scans.Wait()
	for i, failure := range failures {
		if failure != nil {
			unread = append(unread, failing(protocol.Finding{Source: sources[i].ID, Title: sources[i].Name}, failure))
		}
	}
	return slices.Concat(each...), unread, err
}

func (m *Importer) lookInExport(ctx context.Context, folder string) (found []*tree, err error) {
	scratch, err := os.MkdirTemp(folder, "")
	if err != nil {
		return nil, fault.New(fault.ScanGone, "That export is no longer here. Choose it again.").Because(err)
	}
	if found, err = lookInOwn(filepath.Join(folder, uploadName)); found != nil || err != nil {
		return found, err
	}
	err = guarded(func() error {
		return source.ScanExport(ctx, filepath.Join(folder, uploadName), scratch, func(s history.Source, f history.Found) {
			f.Path = "" // which is only Parley's copy
			found = append(found, &tree{Found: f, source: s})
		})
	})
	return found, err
}

func homeOf(given map[string]string) (history.Home, error) {
	home := history.Home{OS: runtime.GOOS, Env: map[string]string{}}
	for _, name := range protocol.HistoryVariables {
		if home.Env[name] = given[name]; given == nil {
			home.Env[name] = os.Getenv(name)
		}
	}
	if home.Dir = home.Env["HOME"]; home.OS == "windows" {
		home.Dir = home.Env["USERPROFILE"]
	}
	if home.Dir == "" {
		return home, fault.BadRequest("there is no home folder to look in; set HOME")
	}
	return home, nil
}

// guarded keeps a file that trips its reader from ending the runtime.
func guarded(read func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.New(fault.HistoryUnreadable, "It could not be read (%v). Report this, with the agent's version.", cause).With("detail", "internal error")
		}
	}()
	return read()
}

func failing(finding protocol.Finding, err error) protocol.Finding {
	finding.Outcome, finding.Conversation = protocol.ImportFailed, ""
	if explained, ok := errors.AsType[*fault.Error](err); ok {
		finding.Cause = explained
	} else if errors.Is(err, fs.ErrNotExist) {
		finding.Outcome, finding.Cause = protocol.ImportMissing, fault.New(fault.HistoryGone, "Its agent has removed it since the scan.")
	} else {
		finding.Cause = fault.New(fault.HistoryUnreadable, "It could not be read (%v). Check the file, then scan again.", err).With("detail", err.Error())
	}
	return finding
}

func newestFirst(a, b protocol.Finding) int { return cmp.Compare(b.UpdatedAt, a.UpdatedAt) }
