package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"braid/index/demo"
	"braid/index/export"
	"braid/model/figure"
	"braid/model/termtext"
)

func newDemo() *cobra.Command {
	var v viewer
	var opts demo.Options
	var dir string
	variant := pflag.NewFlagSet("", pflag.ContinueOnError)
	cmd := &cobra.Command{
		Use:   "demo [flags]",
		Short: "Open a generated three-master bundle with an incident to find",
		Long: `Generate the must-gather of a three-master cluster that has had an incident, and
open it as "braid PATH" would. The same flags always give the same bundle.`,
		Example: `  braid demo
  braid demo --severity error
  braid demo --write demo-bundle --size 8MB --seed 7`,
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("write") {
				return writeDemo(cmd, dir, opts)
			}
			temp, err := os.MkdirTemp(v.options.SpoolDir, "braid-demo-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(temp)
			bundle := filepath.Join(temp, "must-gather")
			if _, err := demo.Write(cmd.Context(), bundle, opts); err != nil {
				return err
			}
			v.view.Flags = append([]string{"demo"}, changedFlags(variant)...) // the folder will not outlast this run
			return v.run(cmd, []string{bundle}, "demo")
		},
	}
	cmd.Flags().StringVar(&dir, "write", "", "write the bundle to the new folder `DIR`, and do not open it")
	variant.Var((*sizeValue)(&opts.Size), "size", "make it about this `SIZE`, such as 50MB or 1GB")
	variant.Uint64Var(&opts.Seed, "seed", 0, "make variant number `N`")
	variant.BoolVar(&opts.Healthy, "healthy", false, "leave the trouble out, for compare --baseline")
	addFlags(cmd, ownGroup, variant)
	v.register(cmd)
	return cmd
}

func writeDemo(cmd *cobra.Command, dir string, opts demo.Options) error {
	for _, arg := range changedFlags(cmd.Flags()) {
		if name, _, _ := strings.Cut(arg, "="); !slices.Contains([]string{"--write", "--size", "--seed", "--healthy"}, name) {
			return usageError("--write writes the whole bundle and does not open it, so %s would do nothing", name)
		}
	}
	if dir == "" {
		return usageError("--write needs the name of a folder")
	}
	wrote, err := demo.Write(cmd.Context(), dir, opts)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("Wrote %s in %s (%s) to %s\nOpen it with: %s\n", figure.Plural(wrote.Records, "record"), figure.Plural(wrote.Files, "file"),
		figure.Bytes(wrote.Bytes), termtext.Clean(dir), export.View{Paths: []string{dir}}.Command())
	return err
}

// sizeValue is a flag that takes bytes, with or without a unit.
type sizeValue int64

var sizeUnits = map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30, "ti": 1 << 40}

func (s *sizeValue) Type() string   { return "size" }
func (s *sizeValue) String() string { return strconv.FormatInt(int64(*s), 10) }

func (s *sizeValue) Set(text string) error {
	unit := strings.TrimLeft(text, "0123456789.")
	amount, err := strconv.ParseFloat(text[:len(text)-len(unit)], 64)
	amount *= sizeUnits[strings.TrimSuffix(strings.ToLower(strings.TrimSpace(unit)), "b")]
	if err != nil || amount < 1 || amount > 1e15 {
		return errors.New("not a size: write one such as 50MB, 1.5GB or 1GiB")
	}
	*s = sizeValue(amount)
	return nil
}
