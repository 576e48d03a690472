package analyze

import (
	"slices"

	"braid/index"
)

// Formats are the log formats that a team's files describe. They fit index.Options.Formats.
func (r *Rules) Formats() []index.Format {
	return slices.Clone(r.formats)
}
