package bundle

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

const stdinPath = "-"

// root is one PATH of the user's.
type root struct {
	number int
	given  string
	real   string // absolute and without links, where it has such a path
	mode   fs.FileMode
	label  string // what its sources' paths start with; "" when it is the only one
}

// entry is a file on disk or a member of an archive.
type entry struct {
	root     *root
	outer    string // the absolute path of the folder or archive that inner starts from
	inner    string
	isRoot   bool // it is the PATH itself
	named    bool // the user named it, so it is a log unless it cannot be
	modified time.Time
}

// path is how the user sees the entry.
func (e *entry) path() string {
	if e.isRoot && e.root.label != "" {
		return e.root.label
	}
	return path.Join(e.root.label, e.inner)
}

// member is the entry for a name in the archive e. The members of a PATH stand as they would if it were unpacked.
func (e *entry) member(name string, modified time.Time) entry {
	m := entry{root: e.root, outer: e.outer, inner: path.Join(e.inner, name), modified: modified}
	if e.isRoot {
		m.outer, m.inner = path.Join(e.outer, e.inner), name
	}
	return m
}

// diskFile is anything that a listing finds but a readable folder.
type diskFile struct {
	entry
	turn   int
	osPath string
	mode   fs.FileMode
	err    error // why a folder could not be listed
}

// lister hands files to the readers as it finds them, in an order that depends on their names alone.
type lister struct {
	*walk
	named map[string]bool
	files chan<- diskFile
	turn  int
}

func (l *lister) listRoots(roots []*root) {
	defer close(l.files)
	l.progress.unsized.Add(1)
	defer l.progress.unsized.Add(-1)
	for _, r := range roots {
		absolute := r.given
		if resolved, err := filepath.Abs(r.given); err == nil && r.given != stdinPath {
			absolute = resolved
		}
		if r.mode.IsDir() {
			l.listFolder(entry{root: r, outer: absolute}, r.real)
			continue
		}
		e := entry{root: r, outer: path.Dir(absolute), inner: path.Base(absolute), isRoot: true, named: true}
		l.add(diskFile{entry: e, osPath: r.given, mode: r.mode})
	}
}

func (l *lister) listFolder(folder entry, osPath string) {
	children, err := os.ReadDir(osPath)
	if err != nil {
		unlisted := diskFile{entry: folder, osPath: osPath, mode: fs.ModeDir, err: err}
		if folder.inner == "" {
			unlisted.inner, unlisted.isRoot = path.Base(folder.outer), true
		}
		l.add(unlisted)
	}
	for _, child := range children {
		e, childPath := folder.member(child.Name(), time.Time{}), filepath.Join(osPath, child.Name())
		switch {
		case l.ctx.Err() != nil:
			return
		case child.IsDir():
			l.listFolder(e, childPath)
		default:
			e.named = l.named[childPath]
			l.add(diskFile{entry: e, osPath: childPath, mode: child.Type()})
		}
	}
}

func (l *lister) add(file diskFile) {
	file.turn = l.turn
	l.turn++
	l.progress.total.Add(stepsPerFile)
	select {
	case l.files <- file:
	case <-l.ctx.Done():
	}
}

// findRoots drops the paths that repeat another or lie within one. named holds the real path of each that was given.
func findRoots(paths []string) (roots []*root, named map[string]bool, err error) {
	named = map[string]bool{}
	var distinct []*root
	for _, given := range paths {
		r, err := findRoot(given)
		if err != nil {
			return nil, nil, err
		}
		if !named[r.real] {
			named[r.real] = true
			distinct = append(distinct, r)
		}
	}
	for _, r := range distinct {
		if r.mode&fs.ModeNamedPipe != 0 || !hasNamedParent(r.real, named) {
			r.number = len(roots)
			roots = append(roots, r)
		}
	}
	if len(roots) > 1 {
		for _, r := range roots {
			r.label = path.Clean(r.given)
		}
	}
	return roots, named, nil
}

func findRoot(given string) (*root, error) {
	r := &root{given: given, real: given}
	if given == stdinPath {
		r.mode = fs.ModeNamedPipe
		return r, nil
	}
	info, err := os.Stat(given)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", given, withoutPath(err))
	}
	r.mode = info.Mode().Type()
	// A pipe under /dev/fd has no real path.
	if real, err := filepath.EvalSymlinks(given); err == nil {
		r.real = real
		if !filepath.IsAbs(real) {
			r.real = filepath.Join(workingFolder(), real)
		}
	}
	return r, nil
}

// workingFolder has no links in it, unlike $PWD.
func workingFolder() string {
	folder, _ := os.Getwd() // without one, paths stay relative
	if real, err := filepath.EvalSymlinks(folder); err == nil {
		return real
	}
	return folder
}

func hasNamedParent(real string, named map[string]bool) bool {
	for strings.HasPrefix(real, "/") && real != "/" {
		real = filepath.Dir(real)
		if named[real] {
			return true
		}
	}
	return false
}
