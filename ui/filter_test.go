package ui

import (
	"context"
	"testing"

	"braid/model"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/picker"
)

func TestPickers(t *testing.T) {
	d := open(t, smallBundle(t))
	d.keys("o", "m1").on("master-1").on("6       2 E").keys("Enter").filteredBy("node:master-1").sees("6 of 14")
	d.keys("o").on("✓ master-1").keys("Down", "Space", "Enter").filteredBy("node:master-1,master-2")
	d.keys("s", "warn", "Enter").filteredBy("node:master-1,master-2 severity>=warning").sees("4 of 14")
	d.keys("s", "C-u", "info", "Space", "Enter").filteredBy("node:master-1,master-2 severity:info")
	d.keys("U", "p", "22222222", "Enter").filteredBy("uid:" + dbUID)
	d.keys("p", "shop", "C-a", "Enter").filteredBy("uid:" + dbUID + "," + webUID)
	d.keys("p", "any", "Enter").filteredBy("")
	d.keys("c", "kubelet/", "Enter").filteredBy("component:kubelet/sync")
	d.keys("o", "zzz").sees("Nothing matches").keys("Enter", "Esc").filteredBy("component:kubelet/sync")
}

func TestCursorStaysThroughFilters(t *testing.T) {
	d := open(t, smallBundle(t)).keys("t", "10:11", "Enter")
	d.filter("sev>=error").on("Lease lost").filter("node:master-0").on("Third is ready")
	d.keys("u").filteredBy("severity>=error").on("Lease lost").keys("u").filteredBy("").keys("u").sees("no filter change to undo")
}

func TestQueryBar(t *testing.T) {
	d := open(t, smallBundle(t))
	d.keys("f", "no", "Tab").sees("filter node:", "master-0 3  master-1 6  master-2 5").keys("Tab", "Tab", "Enter").filteredBy("node:master-1")
	d.keys("f", "-field.e", "Tab", "Tab", "Enter").filteredBy(`node:master-1 -field.err:"disk \"sda\" is full"`)
	d.keys("U", "f", "colour:red").sees(`"colour" is not a field`).keys("Enter").sees("filter colour:red").filteredBy("")
	d.keys("Up", "Up").sees("filter node:master-1 ").keys("Down", "Down").sees("filter colour:red").keys("Esc").lacks("colour")
}

func TestEmptyResultSaysWhatToLoosen(t *testing.T) {
	d := open(t, smallBundle(t)).filter("node:master-0 Goodbye")
	d.sees("No record matches", "1 record without node:master-0", "3 records without Goodbye")
	d.keys("3").sees("No record matches").keys("1").filter("node:mastr-0").sees("mastr-0", "master-0")
}

func TestRecordFilters(t *testing.T) {
	d := open(t, smallBundle(t))
	d.keys("P").sees("not tied to a pod").keys("=").sees("3 of 14").keys("u", "-").sees("11 of 14").lacks("Booting")
	d.keys("e", "P").filteredBy("uid:" + webUID).on("10:01:05").sees("SyncLoop ADD")
	d.keys("U", "i").filteredBy("-is:noise").keys("i").filteredBy("")
}

func TestKeysTypedAheadOfASlowPickerAreAllKept(t *testing.T) {
	d, counted := open(t, smallBundle(t)), make(chan struct{})
	openSlowPicker := func() {
		picker.Open(d.s, picker.Spec[string]{
			Load: func(context.Context, *session.View) ([]picker.Item[string], error) {
				<-counted
				return []picker.Item[string]{{Label: "one", Value: "master-1"}, {Label: "two", Value: "master-2"}}, nil
			},
			Pick: func(nodes []string, _ bool) { d.s.Filter.Set(model.Term(model.KeyNode, nodes...)) }})
	}
	burst := func(keys ...string) {
		for _, key := range keys {
			d.Update(keyMsg(key))
		}
	}
	openSlowPicker()
	burst("one", "Esc", "G")
	d.on("Goodbye")
	openSlowPicker()
	burst("two", "Enter", "s", "warn", "Enter", "o", "Esc")
	close(counted)
	d.settle().filteredBy("node:master-2 severity>=warning").lacks("(any)")
}

func TestPodsWithNoNameComeLastInThePicker(t *testing.T) {
	log := kubelet("10:00:00", "n", 'I', `"Orphan" podUID="`+dbUID+`"`) + kubelet("10:00:01", "n", 'I', `"Synced" `+web)
	d := open(t, writeBundle(t, map[string]string{"n.log": log})).keys("p", "Down").on("shop/web")
	d.keys("Down").on("(no name)").keys("Enter").filteredBy("uid:" + dbUID)
}
