package main

import (
	"fmt"
	"slices"
	"strings"
)

// group is some rows that are chosen together.
type group struct {
	name string
	rows func(*bench) ([]row, error)
}

// tenfold is left out unless it is asked for, since it needs ten times the disk.
const tenfold = "tenfold"

var groups = []group{
	{"stats", (*bench).statsRows},
	{"release", (*bench).releaseRows},
	{"lnav", (*bench).lnavRows},
	{"screen", (*bench).screenRows},
	{"idle", (*bench).idleRows},
	{"filters", (*bench).filterRows},
	{"search", (*bench).searchRows},
	{"top", (*bench).topRows},
	{"keys", (*bench).keyRows},
	{"memory", (*bench).memoryRows},
	{"archive", (*bench).archiveRows},
	{"stream", (*bench).streamRows},
	{"cache", (*bench).cacheRows},
	{"shapes", (*bench).shapeRows},
	{"export", (*bench).exportRows},
	{"analysis", (*bench).analysisRows},
	{tenfold, (*bench).tenfoldRows},
}

func groupNames() (names []string) {
	for _, g := range groups {
		names = append(names, g.name)
	}
	return names
}

func chooseGroups(rows, skip string) ([]group, error) {
	split := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) }
	wanted, skipped := split(rows), split(skip)
	if rows == "" {
		skipped = append(skipped, tenfold)
	}
	if rows == "" || rows == "all" {
		wanted = groupNames()
	}
	for _, name := range slices.Concat(wanted, skipped) {
		if !slices.Contains(groupNames(), name) {
			return nil, fmt.Errorf("no group of rows is called %q: use %s", name, strings.Join(groupNames(), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(g group) bool {
		return !slices.Contains(wanted, g.name) || slices.Contains(skipped, g.name)
	}), nil
}
