package main

import (
	"fmt"
	"strings"

	"braid/index"
)

// listValue is a flag that may be repeated, or have commas between its values.
type listValue[T fmt.Stringer] struct {
	list  *[]T
	parse func(text string) ([]T, error)
}

func (v listValue[T]) Set(text string) error {
	values, err := v.parse(text)
	*v.list = append(*v.list, values...)
	return err
}

func (v listValue[T]) String() string {
	var texts []string
	for _, value := range *v.list {
		texts = append(texts, value.String())
	}
	return strings.Join(texts, ",")
}

func (listValue[T]) Type() string { return "list" }

func keysValue(keys *[]index.Key) listValue[index.Key] {
	return listValue[index.Key]{keys, index.ParseKeys}
}

func shiftsValue(shifts *[]index.Shift) listValue[index.Shift] {
	return listValue[index.Shift]{shifts, index.ParseShifts}
}
