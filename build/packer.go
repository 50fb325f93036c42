package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// packer makes the packages of one version.
type packer struct {
	version string
	date    time.Time
	scratch string
}

func newPacker(ctx context.Context) (p packer, err error) {
	if p.date, err = sourceDate(ctx); err != nil {
		return p, err
	}
	if err := errors.Join(installPackages(ctx, viewDir), os.MkdirAll(binDir, 0o755)); err != nil {
		return p, err
	}
	if err := buildView(ctx); err != nil {
		return p, err
	}
	if p.version, err = sourceVersion(); err != nil {
		return p, err
	}
	p.scratch, err = os.MkdirTemp(binDir, "packing-")
	return p, err
}

// folder is where the programs for a platform are built.
func (p packer) folder(target platform) string {
	return filepath.Join(p.scratch, target.os+"-"+target.arch)
}

// build leaves this machine's paths out. Other builds keep them, and so share the tests' compiled code.
func (p packer) build(ctx context.Context, target platform, name string) error {
	output := filepath.Join(p.folder(target), target.executable(name))
	if exists(output) {
		return nil
	}
	return target.buildProgram(ctx, name, output, p.version, "-trimpath")
}

// programs builds the named programs, and returns them with the licence and notices that must go with them.
func (p packer) programs(ctx context.Context, target platform, names ...string) (programs, legal []file, err error) {
	for _, name := range names {
		if err := p.build(ctx, target, name); err != nil {
			return nil, nil, err
		}
	}
	if legal, err = legalFiles(ctx, target, names...); err != nil {
		return nil, nil, err
	}
	programs, err = programFiles(p.folder(target), target, names...)
	return programs, legal, err
}

func (p packer) server(ctx context.Context, target platform, output string) error {
	programs, legal, err := p.programs(ctx, target, commandName)
	if err != nil {
		return err
	}
	return writeArchive(output, p.date, slices.Concat(programs, legal))
}

func (p packer) windowsZip(ctx context.Context, output string) error {
	programs, legal, err := p.programs(ctx, platform{"windows", "amd64"}, bothPrograms...)
	if err != nil {
		return err
	}
	return writeArchive(output, p.date, slices.Concat(programs, legal, windowsScripts()))
}

// linuxTarball can be unpacked into any prefix, so its launcher finds the window on the PATH.
func (p packer) linuxTarball(ctx context.Context, output string) error {
	programs, legal, err := p.programs(ctx, here, bothPrograms...)
	if err != nil {
		return err
	}
	completions, err := p.completions(ctx, "site-functions")
	if err != nil {
		return err
	}
	share := slices.Concat(linuxShare(windowName), completions, under("doc/parley", legal))
	return writeArchive(output, p.date, slices.Concat(under("bin", programs), under("share", share)))
}

// completions asks the command for its own. Debian has a folder for zsh's that other systems lack.
func (p packer) completions(ctx context.Context, zshFolder string) (files []file, err error) {
	for shell, path := range map[string]string{
		"bash": "bash-completion/completions/parley",
		"fish": "fish/vendor_completions.d/parley.fish",
		"zsh":  "zsh/" + zshFolder + "/_parley",
	} {
		script, failure := outputOf(command(ctx, filepath.Join(p.folder(here), commandName), "completion", shell))
		files, err = append(files, text(path, script)), errors.Join(err, failure)
	}
	return files, err
}
