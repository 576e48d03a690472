package objects

import (
	"context"
	"fmt"
	"time"

	"braid/index"
	"braid/index/analyze"
	"braid/model"
	"braid/model/figure"
	"braid/model/termtext"
	"braid/ui/internal/paint"
	"braid/ui/internal/screen"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/verdict"
)

// Open shows an object.
func Open(s *session.Session, o analyze.Object) { s.Push(&page{s: s, object: o}) }

// OpenOf shows the object that a record is about, or says that there is none.
func OpenOf(s *session.Session, r *model.Record) {
	if o, found := analyze.ObjectOf(s.View.Index, r); found {
		Open(s, o)
	} else {
		s.Say("The bundle holds no object that this record is about.")
	}
}

// ShowRecords drills down to an object's records, with the cursor at a time, or else on the last.
func ShowRecords(s *session.Session, o analyze.Object, at time.Time) {
	s.DrillDownAt("Records of "+Title(o), o.Query(), at)
}

// relationKeys lead from the object that with supplies to its records, its owner and what it owns.
func relationKeys(s *session.Session, with func(do func(analyze.Object)) func()) []screen.Binding {
	return []screen.Binding{
		screen.Bind("P", "its records on the timeline", with(func(o analyze.Object) { ShowRecords(s, o, time.Time{}) })).Hinted("records"),
		screen.Bind("<", "its owner", with(func(o analyze.Object) { openOwner(s, o) })).Hinted("owner"),
		screen.Bind(">", "what it owns", with(func(o analyze.Object) { openOwned(s, o) })).Hinted("owned"),
	}
}

func openOwner(s *session.Session, o analyze.Object) {
	if owner, found := o.Owner(); found {
		Open(s, owner)
	} else {
		s.Say("The bundle holds no owner of %s.", Title(o))
	}
}

func openOwned(s *session.Session, o analyze.Object) {
	owned := o.Owned()
	if len(owned) == 0 {
		s.Say("The bundle holds nothing that %s owns.", Title(o))
		return
	}
	s.Push(newList(s, "Owned by "+Title(o), func(context.Context, *index.Index) ([]listed, error) { return ofAnyKind(owned), nil }))
}

func fullName(o analyze.Object) string {
	return model.Pod{Namespace: o.Namespace, Name: o.Name}.FullName()
}

// Title is an object's kind, namespace and name.
func Title(o analyze.Object) string { return o.Kind + " " + fullName(o) }

// describe names an object, and says what is wrong with it and where it was read.
func describe(s *session.Session, o analyze.Object, width int) []string {
	const problemLines = 2
	lines := []string{paint.NewLine(width).Space(1).Add(paint.Bold, Title(o)).Space(2).Add(verdict.Health(o.Healthy), o.Status).String()}
	if problem := problemOf(s.Diagnosis.Status, o); problem != "" {
		lines = append(lines, paint.Excerpt(width, problemLines, paint.Red, problem)...)
	}
	return append(lines, paint.Say(width, paint.Faint, termtext.TruncateLeft(termtext.Clean(fmt.Sprintf("%s:%d", o.Source, o.Line)), width-2)))
}

func problemOf(status *analyze.Status, o analyze.Object) string {
	if status == nil || rank(o) > 0 {
		return ""
	}
	for _, p := range status.Problems {
		if p.Kind == o.Kind && p.Namespace == o.Namespace && p.Name == o.Name {
			return figure.Join(p.Reason, p.Message)
		}
	}
	return ""
}
