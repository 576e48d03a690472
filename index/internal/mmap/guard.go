package mmap

import (
	"errors"
	"runtime/debug"
)

// ErrFault is what reading a mapping gives once its file has shrunk or its disk has gone.
var ErrFault = errors.New("the file shrank or became unreadable while it was open")

// Guard runs read and turns a fault on a mapping into ErrFault. Other panics go on.
func Guard(read func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = ErrFault
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}
