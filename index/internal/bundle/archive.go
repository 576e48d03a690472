package bundle

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"braid/model"
	"braid/model/figure"
)

// archive is the state of reading one tar, zip or 7z file.
type archive struct {
	*reader
	whole  *fileResult
	layers int // of archive and compression round each member
	files  int
	copies map[string]int    // how many members have had each name
	texts  map[string][]byte // what was kept of each name, for hard links
}

func (r *reader) readArchive(f *fileResult, c content, readMembers func(*archive, content) error) error {
	a := &archive{reader: r, whole: f, layers: c.layers + 1, copies: map[string]int{}, texts: map[string][]byte{}}
	err := cmp.Or(readMembers(a, c), r.budget.spent)
	switch {
	case err != nil && a.files > 0:
		return fmt.Errorf("%w; %s could be found in it", withoutPath(err), figure.Plural(a.files, "file"))
	case err != nil:
		return err
	case a.files == 0:
		f.skip("an empty archive")
	default:
		f.Status, f.Reason, f.unlisted = model.SourceRead, "an archive of "+figure.Plural(a.files, "file")+", listed below it", f.isRoot
	}
	return nil
}

// nextMember is called for every member, folders too, and says whether to give up.
func (a *archive) nextMember() error { return cmp.Or(a.ctx.Err(), a.budget.addMember()) }

// add lists a member, and calls read on it unless its path is reason enough to skip it.
func (a *archive) add(name string, modified time.Time, size int64, read func(*fileResult)) {
	name = cleanName(name)
	f := a.admit(a.whole.member(name, modified))
	a.copies[name]++
	if a.copies[name] > 1 { // appended to the archive again
		f.Path += fmt.Sprintf(" (%d)", a.copies[name])
	}
	f.Bytes = max(size, 0)
	if !f.decided() {
		read(f)
	}
	if f.text != nil {
		a.texts[name] = f.text
	}
	a.files++
	a.publish(f)
}

// readMember reads a member of a zip or 7z archive, where a symbolic link's content is its target.
func (a *archive) readMember(f *fileResult, source io.Reader, mode fs.FileMode, size int64) {
	if mode&fs.ModeSymlink == 0 {
		a.read(f, content{Reader: source, size: size, layers: a.layers})
	} else if target, err := io.ReadAll(io.LimitReader(source, longestName)); err != nil {
		f.damage(err)
	} else {
		f.link(string(target))
	}
}

// cleanName makes a member's name relative, as unpacking would. It is only ever a label.
func cleanName(name string) string {
	name = shortened(name)
	return cmp.Or(strings.TrimPrefix(path.Clean("/"+name), "/"), "(no name)")
}

// longestName is the longest path that a file system takes. A tar header can hold a megabyte.
const longestName = 4096

// shortened keeps the tail of a name, which is what layouts look at.
func shortened(name string) string {
	if len(name) > longestName {
		return "..." + name[len(name)-longestName:]
	}
	return name
}
