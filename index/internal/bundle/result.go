package bundle

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/mmap"
	"braid/index/internal/objects/cluster"
	"braid/model"
)

// fileResult is all that came of reading one file: its status, its sources and what it says of other files.
type fileResult struct {
	entry
	model.Source
	pathInfo    layout.PathInfo
	included    bool
	growing     bool   // it is only the start of the file
	systemFault bool   // a system call failed
	unlisted    bool   // true for a PATH that is an undamaged archive, whose members are listed instead
	text        []byte // the whole file, if it was kept
	parts       []part
	objects     cluster.File
	metadata    metadata
	host        string // the node's name in the file's own lines, where its path has only an address
	linksTo     string // the inner path of a symbolic link's target
}

// part is a section of a file that becomes a Source, with what wrote it if the file says so.
type part struct {
	Source
	writer *layout.PathInfo // in place of what the file's path says
}

func (f *fileResult) decided() bool { return f.Status != "" }

// unusable reports whether the file gave nothing at all, though it was neither empty nor excluded.
func (f *fileResult) unusable() bool {
	return f.Status == model.SourceSkipped && f.Reason != isEmpty && f.Reason != isExcluded &&
		f.objects.Pods == nil && f.metadata == metadata{}
}

func (f *fileResult) skip(reason string) { f.Status, f.Reason = model.SourceSkipped, reason }

func (f *fileResult) damage(err error) {
	f.systemFault = errors.As(err, new(syscall.Errno)) || errors.Is(err, mmap.ErrFault)
	f.Status, f.Reason, f.unlisted = model.SourceDamaged, withoutPath(err).Error(), false
	if len(f.objects.Items) > 0 {
		f.Reason += "; the other objects were read"
	} else if len(f.parts) > 0 {
		f.Reason += "; what came before was read"
	}
}

// link lists a symbolic link. None is followed: a target within the bundle is met anyway.
func (f *fileResult) link(target string) {
	f.metadata = metadataOfLink(f.pathInfo.Role, target)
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
