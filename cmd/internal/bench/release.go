package main

import "slices"

// The rows that set this build beside an earlier one.

// openArgs makes every record be tied to its pod, so that nothing can be left for later.
var openArgs = []string{"stats", "-q", "pod:*"}

// besideRelease is the row of a command whose time must fall to some share of the release's.
func (b *bench) besideRelease(what string, must float64, bundle string, args ...string) row {
	return row{
		what: what, must: must,
		of:        b.timedCommand("", slices.Concat([]string{b.braid}, args, []string{bundle})...),
		yardstick: b.timedCommand("the release", slices.Concat([]string{b.release}, args, []string{bundle})...),
	}
}

func (b *bench) hasRelease() bool {
	if !installed(b.release) {
		progress("there is no %s: the rows that compare with it are left out", b.release)
	}
	return installed(b.release)
}

func (b *bench) releaseRows() ([]row, error) {
	if !b.hasRelease() {
		return nil, nil
	}
	rows := []row{
		b.besideRelease("`braid stats -q 'pod:*'`", 0.71, b.bundle, openArgs...),
		b.besideRelease("`braid findings`", 0.5, b.bundle, "findings"),
		b.besideRelease("`braid patterns`", 0.5, b.bundle, "patterns"),
	}
	if b.mustGather != "" { // the release read few of its objects, so this may take longer
		rows = append(rows, b.besideRelease("`braid stats -q 'pod:*'` on a real must-gather", 1.3, b.mustGather, openArgs...))
	}
	return rows, nil
}
