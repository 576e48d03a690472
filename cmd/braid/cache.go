package main

import (
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"braid/cmd/internal/report"
	"braid/index"
)

func newCache() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache list|clear",
		Short: "List or remove the bundles that --cache has kept",
		Example: `  braid cache list
  braid cache clear`,
		ValidArgs: []string{"list", "clear"},
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] != "list" && args[0] != "clear" {
			return usageError("write \"braid cache list\" or \"braid cache clear\"")
		}
		act, describe := index.ListCache, report.CacheList
		if args[0] == "clear" {
			act, describe = index.ClearCache, report.CacheCleared
		}
		dir, entries, err := act()
		if err != nil {
			return err
		}
		return report.Output{To: os.Stdout, JSON: *asJSON, Width: screenWidth(), Color: wantsColor()}.Write(describe(dir, entries), nil, nil)
	}
	return cmd
}

// cacheByDefault is what BRAID_CACHE says. --cache=false overrides it.
func cacheByDefault() bool {
	wanted, _ := strconv.ParseBool(os.Getenv("BRAID_CACHE")) // anything else keeps nothing
	return wanted
}
