package bundle

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/objects"
	"braid/model"
)

// finding is all that came of one file.
type finding struct {
	entry
	model.Source
	place    layout.Place
	included bool
	unlisted bool   // it is a PATH that is a sound archive, for which its members stand
	text     []byte // all of it, if it was kept
	parts    []part
	pods     []objects.Pod
	nodes    []objects.Node
	note     note
	host     string // as its lines name the node, where its path has only an address
	linksTo  string // the inner path of a symbolic link's target
}

// part is a source to be, and its writer where the file itself names one.
type part struct {
	Source
	namespace, pod, container string
}

func (f *finding) decided() bool { return f.Status != "" }

// barren reports whether the file was skipped to no purpose, and not for being empty or at the user's wish.
func (f *finding) barren() bool {
	return f.Status == model.SourceSkipped && f.Reason != isEmpty && f.Reason != isExcluded &&
		f.pods == nil && f.nodes == nil && f.note == note{}
}

func (f *finding) skip(reason string) { f.Status, f.Reason = model.SourceSkipped, reason }

func (f *finding) damage(err error) {
	f.Status, f.Reason, f.unlisted = model.SourceDamaged, withoutPath(err).Error(), false
	if len(f.parts) > 0 {
		f.Reason += "; what came before was read"
	}
}

// link accounts for a symbolic link. None is followed: a target within the bundle is met anyway.
func (f *finding) link(target string) {
	f.note = noteOfLink(f.place.Role, target)
	inner := path.Join(path.Dir(f.inner), target)
	if path.IsAbs(target) || inner == ".." || strings.HasPrefix(inner, "../") {
		f.skip("a link to " + target + ", outside the bundle; it is read only when it is given as a PATH")
		return
	}
	f.linksTo = inner
	f.skip("a link to " + path.Join(f.root.label, inner))
}

// withoutPath leaves the cause of a system call's failure, since the caller knows a better name for the file.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
