package main

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestPenLastsAcrossRows(t *testing.T) {
	red := pen{foreground: palette[1], bold: true}
	want := []span{{pen{}, 0, 0, "界 "}, {red, 3, 0, "a"}, {red, 0, 1, "b"}, {pen{background: palette[12]}, 1, 1, "c"}}
	if got := parseScreen("界 \x1b[1;31ma\nb\x1b[0m\x1b[104mc\n"); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScreenTextStaysText(t *testing.T) {
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(drawSVG(parseScreen(`▃ err="<nil>" &  </svg>`), 30, 1)), &svg); err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(svg.Texts, "|"), `err="<nil>" &|</svg>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
