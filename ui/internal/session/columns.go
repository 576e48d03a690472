package session

import (
	"slices"
	"strings"

	"braid/index"
)

// UsualColumns are the timeline's columns between the time and the message, until the user chooses others.
const UsualColumns = "node,severity,component,pod"

// Columns returns the timeline's columns.
func (s *Session) Columns() []index.Key {
	if s.columns != nil {
		return s.columns
	}
	keys, _ := index.ParseKeys(UsualColumns)
	if !s.RoomForPods {
		return keys[:len(keys)-1]
	}
	return keys
}

// KeepColumns shows these columns at any width. The time and the message are always shown, so they are not kept among them.
func (s *Session) KeepColumns(keys []index.Key) {
	s.columns = slices.DeleteFunc(append([]index.Key{}, keys...), func(k index.Key) bool { return k.String() == "time" || k.String() == "message" })
	s.columnsTouched = true
}

// SetColumns is KeepColumns, except that the usual columns are no choice of the user's.
func (s *Session) SetColumns(keys []index.Key) {
	s.columns, s.columnsTouched = nil, true
	if !slices.EqualFunc(keys, s.Columns(), index.Key.Equal) {
		s.KeepColumns(keys)
	}
}

// recallColumns brings back the choice of the last visit, unless this one has made its own.
func (s *Session) recallColumns(list string) {
	if keys, err := index.ParseKeys(list); err == nil && !s.columnsTouched {
		s.KeepColumns(keys)
	}
}

// ToggleColumn adds a column after the others, or removes it.
func (s *Session) ToggleColumn(key index.Key) {
	keys := s.Columns()
	others := slices.DeleteFunc(slices.Clone(keys), key.Equal)
	if len(others) < len(keys) {
		s.SetColumns(others)
		s.Say("%s is no longer a column of the timeline.", key)
		return
	}
	s.SetColumns(append(others, key))
	s.Say("%s is now a column of the timeline; | chooses the columns.", key)
}

// columnList is the chosen columns as --fields takes them, or "" for the usual ones.
func (s *Session) columnList() string {
	if s.columns == nil {
		return ""
	}
	names := []string{"time"}
	for _, key := range s.columns {
		names = append(names, key.String())
	}
	return strings.Join(append(names, "message"), ",")
}

// Command is the command that opens this view again, with its columns.
func (s *Session) Command() string {
	origin := s.Origin()
	if list := s.columnList(); list != "" {
		origin.Flags = append(slices.Clone(origin.Flags), "--fields="+list)
	}
	if s.Baseline.Path != "" {
		origin.Flags = append(slices.Clone(origin.Flags), "--baseline="+s.Baseline.Path)
	}
	return origin.Command()
}
