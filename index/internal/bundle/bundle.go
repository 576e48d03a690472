// Package bundle finds the logs in files, folders and archives, and says whose they are.
//
// Walk lists the files on disk and gives each to a reader, which peels off compression and archives by content,
// asks the layouts what each path means, and maps or spools the logs. What it finds goes to an inventory, in the order
// of the listing. Whose a log is can hang on an archive's last member, so Facts works that out from the inventory.
package bundle

import (
	"io"

	"braid/index/internal/bundle/store"
)

// Options are the choices of a walk.
type Options struct {
	Include, Exclude []string // globs of files to read whatever they look like, and not to read at all
	SpoolDir         string
	Limits           Limits // the zero value is the defaults
	Stdin            io.Reader
}

// Bundle owns the mappings and the spool of one walk.
type Bundle struct {
	include, exclude globs
	limits           Limits
	stdin            io.Reader
	store            *store.Store
	inventory        inventory
	progress         progress
}

// New checks the options; its error is the user's (a bad glob).
func New(opts Options) (*Bundle, error) {
	include, err := parseGlobs("--include", opts.Include)
	if err != nil {
		return nil, err
	}
	exclude, err := parseGlobs("--exclude", opts.Exclude)
	if err != nil {
		return nil, err
	}
	return &Bundle{
		include: include, exclude: exclude, limits: opts.Limits.withDefaults(),
		stdin: opts.Stdin, store: store.New(opts.SpoolDir),
		inventory: inventory{productive: map[*root]bool{}, refusals: map[*root]string{}, objectFiles: map[int]entry{}},
	}, nil
}

// Progress is the share of the input that Walk has got through, or -1 when its size is unknown.
func (b *Bundle) Progress() float64 { return b.progress.share() }

// Store holds the mappings.
func (b *Bundle) Store() *store.Store { return b.store }

// Close unmaps every source. Walk must have returned.
func (b *Bundle) Close() error { return b.store.Close() }
