// Package noquery stops Bubble Tea from asking the terminal for its background colour when it is
// imported, which takes five seconds on a terminal that never answers, even for --help.
//
// Go initialises ready packages in the order of their paths. So this one must sort before
// bubbletea, and import nothing that bubbletea does not.
package noquery

import "github.com/charmbracelet/lipgloss"

// The value is never used: the explorer has only the terminal's own 16 colours.
func init() { lipgloss.SetHasDarkBackground(true) }
