package columns

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"braid/index/internal/bundle"
	"braid/index/internal/mmap"
	"braid/model"
)

// Ledger accounts for every file. It alone of a Table can change: a file can shrink at any time.
type Ledger struct {
	mu       sync.Mutex
	files    []model.Source
	warnings []string
	noted    map[fileNote]bool
	guesses  map[string][]string // the files whose year was guessed, by what from
	passing  bool                // see NotePassing
}

type fileNote struct {
	file int
	text string
}

// Sources accounts for every file of the bundle, in order of path.
func (l *Ledger) Sources() []model.Source {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.SortedStableFunc(slices.Values(l.files), func(a, b model.Source) int { return strings.Compare(a.Path, b.Path) })
}

// Warnings says what was damaged or guessed. It grows when a file shrinks while it is open.
func (l *Ledger) Warnings() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clip(l.warnings)
}

// Partial reports whether some file was read only in part, or has been lost since.
func (l *Ledger) Partial() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.files, func(f model.Source) bool { return f.Status == model.SourceDamaged })
}

// NewLedger starts from what the walk found.
func NewLedger(facts bundle.Facts) *Ledger {
	return &Ledger{files: facts.Files, warnings: facts.Warnings, noted: map[fileNote]bool{}, guesses: map[string][]string{}, passing: facts.PassingFault}
}

// NotePassing says that the same files could give other records at another time: today's date was used, say.
func (l *Ledger) NotePassing() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.passing = true
}

// Repeatable reports whether the same files would give the same records at any time.
func (l *Ledger) Repeatable() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.passing
}

// Note adds to a file's reason. It reports whether the text is new for that file.
func (l *Ledger) Note(file int, text string) bool {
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

// SetFormat names a file's format. Of the parts of one file, the first names it.
func (l *Ledger) SetFormat(file int, name string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files[file].Format = cmp.Or(l.files[file].Format, name)
}

// Warn is Note for what the user should hear of without asking.
func (l *Ledger) Warn(file int, text string) {
	if l.Note(file, text) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.warnings = append(l.warnings, l.files[file].Path+": "+text)
	}
}

// Damaged warns that a file was read only in part.
func (l *Ledger) Damaged(file int, reason string) {
	l.Warn(file, reason)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.files[file].Status = model.SourceDamaged
	l.passing = l.passing || reason == mmap.ErrFault.Error()
}

// GuessedYear notes a guess, of which Close warns once for all files.
func (l *Ledger) GuessedYear(file int, from string) {
	if l.Note(file, "year guessed from "+from) {
		l.guesses[from] = append(l.guesses[from], l.files[file].Path)
	}
}

// Close counts each file's records, and writes the warnings that sum up many files.
func (l *Ledger) Close(table *Table) {
	for i, t := range table.all.originTallies() {
		l.files[table.Origins[i].Source.File].Records += t.records()
	}
	parsed := map[int]int{}
	for _, src := range table.Sources {
		parsed[src.File] += 0 // a source may have no piece
		for _, p := range src.Pieces {
			parsed[src.File] += p.Count
		}
	}
	for file, count := range parsed {
		switch f := &l.files[file]; {
		case count > f.Records && f.Records == 0 && f.Status == model.SourceRead:
			f.Status, f.Reason = model.SourceDuplicate, fmt.Sprintf("every record (%d) is also in another file", count)
		case count > f.Records:
			l.Note(file, fmt.Sprintf("%d more also in another file", count-f.Records))
		case count == 0 && f.Status == model.SourceRead && f.Reason == "":
			l.Note(file, "it holds no records")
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
	if table.Len() > 0 && table.all.dated() == 0 {
		l.warnings = append(l.warnings, "no record has a time that braid can read, so they are in the order of their files")
	}
}

// WhyEmpty is the error for a bundle with no record. It gives the reason of the file that most needs one.
func (l *Ledger) WhyEmpty(paths []string) error {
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
