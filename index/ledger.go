package index

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"braid/index/internal/bundle"
	"braid/model"
)

// ledger accounts for every file. It alone of an Index can change: a file can shrink at any time.
type ledger struct {
	mu       sync.Mutex
	files    []model.Source
	warnings []string
	noted    map[fileNote]bool
	guesses  map[string][]string // the files whose year was guessed, by what from
}

type fileNote struct {
	file int
	text string
}

// Sources accounts for every file of the bundle, in order of path.
func (ix *Index) Sources() []model.Source {
	ix.ledger.mu.Lock()
	defer ix.ledger.mu.Unlock()
	return slices.SortedStableFunc(slices.Values(ix.ledger.files), func(a, b model.Source) int { return strings.Compare(a.Path, b.Path) })
}

// Warnings says what was damaged or guessed. It grows when a file shrinks while it is open.
func (ix *Index) Warnings() []string {
	ix.ledger.mu.Lock()
	defer ix.ledger.mu.Unlock()
	return slices.Clip(ix.ledger.warnings)
}

// Partial reports whether some file was read only in part, or has been lost since.
func (ix *Index) Partial() bool {
	ix.ledger.mu.Lock()
	defer ix.ledger.mu.Unlock()
	return slices.ContainsFunc(ix.ledger.files, func(f model.Source) bool { return f.Status == model.SourceDamaged })
}

func newLedger(facts bundle.Facts) *ledger {
	return &ledger{files: facts.Files, warnings: facts.Warnings, noted: map[fileNote]bool{}, guesses: map[string][]string{}}
}

// note adds to a file's reason. It reports whether the text is new for that file.
func (l *ledger) note(file int, text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.noted[fileNote{file, text}] {
		return false
	}
	l.noted[fileNote{file, text}] = true
	if f := &l.files[file]; f.Reason == "" {
		f.Reason = text
	} else {
		f.Reason += "; " + text
	}
	return true
}

// warn is note for what the user should hear of without asking.
func (l *ledger) warn(file int, text string) {
	if l.note(file, text) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.warnings = append(l.warnings, l.files[file].Path+": "+text)
	}
}

func (l *ledger) damaged(file int, reason string) {
	l.warn(file, reason)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files[file].Status = model.SourceDamaged
}

func (l *ledger) guessedYear(file int, from string) {
	if l.note(file, "year guessed from "+from) {
		l.guesses[from] = append(l.guesses[from], l.files[file].Path)
	}
}

// close counts each file's records, and writes the warnings that sum up many files.
func (l *ledger) close(sources []*source) {
	parsed := map[int]int{}
	for _, src := range sources {
		l.files[src.File].Records += src.records
		count := 0
		for _, p := range src.pieces {
			count += p.count
		}
		parsed[src.File] += count
	}
	for file, count := range parsed {
		switch f := &l.files[file]; {
		case count > f.Records && f.Records == 0 && f.Status == model.SourceRead:
			f.Status, f.Reason = model.SourceDuplicate, fmt.Sprintf("every record (%d) is also in another file", count)
		case count > f.Records:
			l.note(file, fmt.Sprintf("%d more also in another file", count-f.Records))
		case count == 0 && f.Status == model.SourceRead:
			l.note(file, "it holds no records")
		}
	}
	for _, from := range slices.Sorted(maps.Keys(l.guesses)) {
		files := l.guesses[from]
		subject := files[0]
		if len(files) > 1 {
			subject = fmt.Sprintf("%s and %d more", files[0], len(files)-1)
		}
		l.warnings = append(l.warnings, fmt.Sprintf("%s: the year is not stated, and was guessed from %s; --year sets it", subject, from))
	}
}

// whyEmpty is the error for a bundle with no record. It gives the reason of the file that most needs one.
func (l *ledger) whyEmpty(paths []string) error {
	where := strings.Join(paths, ", ")
	if where == "-" {
		where = "standard input"
	}
	if len(l.files) == 0 {
		return fmt.Errorf("no logs in %s: it holds no files", where)
	}
	f := l.files[max(0, slices.IndexFunc(l.files, func(f model.Source) bool { return f.Status == model.SourceDamaged }))]
	switch {
	case len(l.files) > 1:
		return fmt.Errorf("no logs among the %d files in %s (%s: %s)", len(l.files), where, f.Path, f.Reason)
	case f.Path == "-" || strings.HasSuffix(where, f.Path):
		return fmt.Errorf("no logs in %s: %s", where, f.Reason)
	}
	return fmt.Errorf("no logs in %s (%s: %s)", where, f.Path, f.Reason)
}
