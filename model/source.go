package model

// SourceStatus says what became of a file.
type SourceStatus string

// What can become of a file.
const (
	SourceRead      SourceStatus = "read"
	SourceDuplicate SourceStatus = "duplicate" // every record of it is also in another file
	SourceSkipped   SourceStatus = "skipped"   // not a log, empty, or excluded
	SourceDamaged   SourceStatus = "damaged"   // read in part or not at all
)

// Source accounts for one file of a bundle.
type Source struct {
	Path    string
	Status  SourceStatus
	Reason  string // why it has that status, and any year or zone that was guessed
	Bytes   int64  // after unpacking
	Records int    // on the timeline, so without duplicates
	Format  string // of its lines, from the outside in, such as "journal, klog"; "" where it was not read
}
