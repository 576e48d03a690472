package ui

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"braid/index/analyze"
	"braid/index/export"
	"braid/ui/internal/screen"
	"braid/ui/internal/screens/changes"
	"braid/ui/internal/screens/differences"
	"braid/ui/internal/screens/findings"
	"braid/ui/internal/screens/objects"
	"braid/ui/internal/screens/overview"
	"braid/ui/internal/screens/patterns"
	"braid/ui/internal/screens/pods"
	"braid/ui/internal/screens/sources"
	"braid/ui/internal/screens/timeline"
	"braid/ui/internal/session"
)

const (
	// linger is how long a frame waits for the work that a key started, so that quick work never flickers.
	linger = 25 * time.Millisecond
	// progressEvery is how often the frame is redrawn while something runs.
	progressEvery = 100 * time.Millisecond
	// patience is how long the way out waits for cancelled jobs, such as an export that removes its file.
	patience = 2 * time.Second
)

type tab struct {
	key, name string
	screen    screen.Screen
}

// app is the Bubble Tea model. It owns the layout, and says who gets each key.
type app struct {
	s           *session.Session
	loader      *loader
	timeline    *timeline.Screen
	tabs        []tab
	differences screen.Screen
	help        screen.Screen // the page that ? last opened
	title       string
	mouse       bool

	width, height int
	frame         string
	tabCells      []tabCells   // as last drawn
	held          []tea.KeyMsg // typed before the first records, or the open dialog, were ready
	ticking       bool
	inputs        int     // how many keys and clicks there have been
	idle          bool    // none has come for a while
	next          tea.Cmd // what a key has asked of Bubble Tea
	closed        chan struct{}
}

func newApp(cfg Config) (*app, error) {
	if cfg.Rules == nil {
		var err error
		if cfg.Rules, err = analyze.LoadRules(); err != nil {
			return nil, err
		}
	}
	if cfg.Options.Formats == nil {
		cfg.Options.Formats = cfg.Rules.Formats()
	}
	if cfg.Options.Noise == nil {
		cfg.Options.Noise = cfg.Rules.Noise
	}
	if cfg.Options.Finding == nil {
		cfg.Options.Finding = cfg.Rules.Evidence
	}
	s := session.New(export.View{Paths: cfg.Paths, Flags: cfg.Flags, Query: cfg.Query}, cfg.Rules)
	s.Clock.Zone = cfg.Zone
	if len(cfg.Columns) > 0 {
		s.KeepColumns(cfg.Columns)
	}
	a := &app{s: s, timeline: timeline.New(s), title: cmp.Or(cfg.Title, titleOf(cfg.Paths)), mouse: !cfg.NoMouse, closed: make(chan struct{})}
	a.tabs = []tab{
		screen.TimelineTab: {"1", "Timeline", a.timeline},
		screen.FindingsTab: {"2", "Findings", findings.New(s)},
		{"3", "Patterns", patterns.New(s)},
		{"4", "Pods", pods.New(s)},
		screen.SourcesTab: {"5", "Sources", sources.New(s)},
		{"6", "Objects", objects.New(s)},
		screen.OverviewTab: {"0", "Overview", overview.New(s)},
	}
	if cfg.Baseline != "" {
		opts := cfg.Options
		opts.OnProgress, opts.OnSnapshot, opts.Shifts = nil, nil, nil
		s.SetBaseline(cfg.Baseline, opts)
		a.tabs = append(a.tabs, tab{"7", "Changes", changes.New(s)})
	}
	a.differences = differences.New(s)
	a.loader = load(s, cfg.Paths, cfg.Options)
	return a, nil
}

func titleOf(paths []string) string {
	names := make([]string, len(paths))
	for i, path := range paths {
		if names[i] = filepath.Base(path); path == "-" {
			names[i] = "standard input"
		}
	}
	return strings.Join(names, " ")
}

// close ends all work and saves the session. It returns what the user must be told once the screen is gone.
func (a *app) close() error {
	close(a.closed)
	err := a.s.Leave()
	if a.s.Jobs.Stop(patience) {
		a.loader.release()
		a.s.Baseline.Close()
	}
	if !errors.Is(a.loader.err, context.Canceled) {
		err = cmp.Or(a.loader.err, err)
	}
	return err
}

type (
	wakeMsg struct{} // a job or the loader has something to deliver
	tickMsg struct{} // progress is due to be redrawn
)

func (a *app) Init() tea.Cmd { return tea.Batch(a.awaitWake, a.noteInput()) }

func (a *app) awaitWake() tea.Msg {
	select {
	case <-a.s.Jobs.Wake():
		return wakeMsg{}
	case <-a.closed:
		return nil
	}
}

func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmds []tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = cmp.Or(msg.Width, 80), cmp.Or(msg.Height, 24) // a bare pty has no size
	case tea.KeyMsg:
		cmds = append(cmds, a.noteInput())
		a.pressAll(splitKeys(msg))
	case tea.MouseMsg:
		cmds = append(cmds, a.noteInput())
		a.point(msg)
	case idleMsg:
		a.idle = msg.input == a.inputs
		if !a.idle {
			return a, nil
		}
	case tea.ResumeMsg:
		if a.mouse { // Bubble Tea turns it off to suspend, and not on again
			cmds = append(cmds, tea.EnableMouseCellMotion)
		}
	case wakeMsg:
		a.s.Jobs.Deliver()
		cmds = append(cmds, a.awaitWake)
	case tickMsg:
		a.ticking = false
	}
	a.redraw()
	for len(a.held) > 0 && !a.mustHold() {
		held := a.held
		a.held = nil
		a.pressAll(held)
		a.redraw()
	}
	a.preload()
	if a.loader.err != nil {
		a.next = tea.Quit
	}
	if job, busy := a.s.Jobs.Current(); !a.ticking && (!a.loader.done || busy && job.Progress != nil) {
		a.ticking = true
		cmds = append(cmds, tea.Tick(progressEvery, func(time.Time) tea.Msg { return tickMsg{} }))
	}
	cmds, a.next = append(cmds, a.next), nil
	return a, tea.Batch(cmds...)
}

func (a *app) View() string { return a.frame }

// redraw draws the frame, and again for each round of quick jobs that drawing or a key has started.
func (a *app) redraw() {
	deadline := time.Now().Add(linger)
	a.s.Jobs.Linger(deadline)
	for a.draw(); a.s.Jobs.Linger(deadline); {
		a.draw()
	}
}

// current is the screen that is shown.
func (a *app) current() screen.Screen {
	if pages := a.s.Pages; len(pages) > 0 {
		return pages[len(pages)-1]
	}
	return a.tabs[a.s.Tab].screen
}
