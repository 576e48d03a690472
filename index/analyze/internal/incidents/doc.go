// Package incidents holds only a test, which scores the diagnosis on a set of invented incidents.
//
// Each incident in testdata/incidents is one description, which the templates in testdata/kinds
// render in three forms: as objects, as kubectl's text and as logs alone. The same description
// without its faults is the healthy twin. The causes are model-labelled.
// docs/findings.md gives the commands and the score.
package incidents
