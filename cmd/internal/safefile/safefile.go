// Package safefile writes a file whole or not at all, and never over one that it should not replace.
package safefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Target is a place that has been cleared for writing.
type Target struct {
	name string      // as the user gave it
	path string      // with links followed, so that a link stays a link
	old  fs.FileInfo // the file to be replaced, or nil
	perm fs.FileMode
}

// New clears a path for output that is made from the inputs. It refuses a path that is one of
// them, and without force any that exists. A new file is no more widely readable than its inputs.
func New(path string, force bool, inputs ...string) (*Target, error) {
	target, err := inspect(path)
	if err != nil {
		return nil, err
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err != nil {
			continue
		}
		if target.old != nil && os.SameFile(target.old, info) {
			return nil, fmt.Errorf("%s: the output would replace the input %s; give another name with -o", path, input)
		}
		target.perm &= info.Mode().Perm() | 0o600
	}
	if target.old != nil && !force {
		return nil, fmt.Errorf("%s already exists and may hold someone's edits; pass --force to replace it, or give another name with -o", path)
	}
	return target, nil
}

// InPlace clears a file to be replaced by its own new version.
func InPlace(path string) (*Target, error) { return inspect(path) }

func inspect(name string) (*Target, error) {
	target := &Target{name: name, path: name, perm: 0o666}
	old, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(name)); err != nil {
			return nil, fmt.Errorf("%s: there is no folder %s; create it, or give another name with -o", name, filepath.Dir(name))
		}
		return target, nil
	case err != nil:
		return nil, target.failure(err)
	case !old.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file; give a file name with -o", name)
	case old.Mode().Perm()&0o200 == 0:
		return nil, fmt.Errorf("%s is read-only; give another name with -o", name)
	}
	target.old = old
	target.path, err = filepath.EvalSymlinks(name)
	return target, err
}

// Write puts what write produces in the target's place, unless write fails or ctx ends first.
func (t *Target) Write(ctx context.Context, write func(io.Writer) error) error {
	draftPath := filepath.Join(filepath.Dir(t.path), ".ballpark-"+rand.Text())
	draft, err := createDraft(draftPath, t.perm)
	if err != nil {
		return t.failure(err)
	}
	defer os.Remove(draftPath)
	defer draft.Close()
	if t.old != nil {
		if err := draft.Chmod(t.old.Mode().Perm()); err != nil {
			return t.failure(err)
		}
	}
	defer context.AfterFunc(ctx, func() { draft.Close() })() // fails the next write

	buffer := bufio.NewWriterSize(draft, 1<<16)
	err = write(buffer)
	if failed := buffer.Flush(); failed != nil {
		return t.failure(failed)
	}
	if err != nil {
		return err
	}
	for _, step := range []func() error{ctx.Err, draft.Sync, t.unchanged, draft.finish} {
		if err := step(); err != nil {
			return t.failure(err)
		}
	}
	if err := atomic.ReplaceFile(draftPath, t.path); err != nil {
		return t.failure(err)
	}
	return nil
}

// unchanged checks that nobody has saved a file at the target since it was cleared.
func (t *Target) unchanged() error {
	now, err := os.Stat(t.path)
	if err == nil && (t.old == nil || now.Size() != t.old.Size() || !now.ModTime().Equal(t.old.ModTime())) {
		return errors.New("another program saved it in the meantime")
	}
	return nil
}

// failure names the target in place of the draft, which the user knows nothing of.
func (t *Target) failure(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w; nothing was changed", t.name, err)
}
