package analyze

import "braid/index"

// Formats are the log formats that a team's files describe. They fit index.Options.Formats.
func (r *Rules) Formats() []index.Format {
	var formats []index.Format
	for _, f := range r.set.Formats {
		formats = append(formats, index.Format(f))
	}
	return formats
}
