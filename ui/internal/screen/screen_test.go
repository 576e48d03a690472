package screen

import "testing"

func TestWindowStaysInItsListBetweenFrames(t *testing.T) {
	var w Window
	w.Show(30, 10)
	w.Scroll(-10)
	if w.Point(2); w.Cursor != 2 {
		t.Errorf("a click on line 2 chose item %d", w.Cursor)
	}
}
