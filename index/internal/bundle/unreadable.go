package bundle

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"sync"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/bundle/sniff"
)

// An archive that cannot be opened may hold half of the bundle, so it is damaged and gets a warning, where any
// other binary file is only skipped.

// splitName matches a part's name, as 7-Zip (x.7z.001), zip (x.z01), RAR (x.part1.rar, x.r00) and split(1) (x.tar.gz.aa) make it.
var splitName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(.+\.(?:7z|zip|tgz|tar(?:\.gz|\.xz|\.zst|\.bz2)?))[._-]?(?:(?:part|split)[._-]?)?(?:\d{1,4}|[a-f][a-y])|(.+)\.z\d\d)$`)
})

// splitAdvice says how to put together the archive that a file is a part of, or gives "" for a name that is no part's.
func splitAdvice(file string) string {
	match := splitName().FindStringSubmatch(path.Base(file))
	switch {
	case match == nil:
		return ""
	case match[2] != "":
		return fmt.Sprintf("join the parts first: zip -s 0 %s.zip --out whole.zip", match[2])
	}
	return fmt.Sprintf("join the parts first: cat %s?* > whole-%[1]s", match[1])
}

// unreadableArchive gives the fault of a file that is in no container that braid reads, if it is an archive all the same.
func unreadableArchive(file string, head []byte) error {
	switch format := sniff.Unreadable(head); {
	case format != "":
		return errors.New("it is " + format + ", which braid cannot read; unpack it first")
	case len(head) > 0 && splitAdvice(file) != "":
		return errors.New("it cannot be read alone")
	case layout.IsArchive(path.Base(file)) && sniff.Binary(head) != "":
		return errors.New("it is named as an archive but does not start as one; if it is the last part of a split one, join the parts first")
	}
	return nil
}

// withSplitAdvice adds what to do, if the file that failed is a part of a split archive.
func withSplitAdvice(file string, err error) error {
	if advice := splitAdvice(file); advice != "" {
		return fmt.Errorf("it is one part of a split archive: %w; %s", withoutPath(err), advice)
	}
	return err
}
