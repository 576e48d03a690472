package ui

import (
	"os"
	"path/filepath"
	"testing"
)

func (d *driver) rest() *driver {
	d.Update(idleMsg{d.inputs})
	return d.settle()
}

// A shrunken file cannot be read, so whatever is shown after it was worked out before.
func TestIdleTimeWorksOutTheLists(t *testing.T) {
	dir := smallBundle(t)
	d := open(t, dir).rest()
	if d.s.ErrorKinds.Rows() == nil {
		t.Fatal("the kinds of error are not known")
	}
	for _, name := range []string{"a.log", "b.log", "c.log", "d.log"} {
		if err := os.Truncate(filepath.Join(dir, name), 0); err != nil {
			t.Fatal(err)
		}
	}
	d.keys("3").on("Sync broke").keys("4").sees("shop/web").keys("D").sees("Lease lost")
}

func TestAKeyTakesOverOrEndsIdleWork(t *testing.T) {
	d := open(t, smallBundle(t))
	d.Update(idleMsg{d.inputs})
	d.keys("x").on("Sync broke").keys("x").on("Lease lost")
	d.filter("node:master-2").Update(idleMsg{d.inputs})
	d.filter("node:master-1").rest().keys("3").sees("Sync broke").lacks("Lease lost")
	d.keys("U").sees("Lease lost")
}
