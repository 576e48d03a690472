package kubectl

import (
	"path"
	"slices"
	"strings"

	"braid/index/internal/objects/kinds"
)

// command is what a command line says of the output below it.
type command struct {
	verb          string     // get, describe or events; "" where no command is known
	kind          kinds.Kind // zero if it asks for several
	name          string
	namespace     string
	allNamespaces bool
	filtered      bool // by name, by selector or by a pipe, so its table is not the whole list
}

// commandLine finds the arguments of kubectl, oc or a usual alias, after any prompt or heading.
var commandLine = lazily(`(?:^|[^\w-])(?:kubectl(?:\.exe)?|kubecolor|oc|omc|kc?)((?: +-\S+(?: +[^\s-]\S*)?)* +(?:get|describe|events)\b.*)`)

// flagsWithValues take the next word.
var flagsWithValues = []string{
	"-n", "--namespace", "-o", "--output", "-l", "--selector", "--field-selector", "-L", "--label-columns", "--sort-by",
	"--context", "--kubeconfig", "--cluster", "--user", "-s", "--server", "-f", "--for", "--types", "-v",
}

func parseCommand(line string) (command, bool) {
	if !strings.Contains(line, " get ") && !strings.Contains(line, " describe ") && !strings.Contains(line, " events") {
		return command{}, false
	}
	match := commandLine().FindStringSubmatch(line)
	if match == nil {
		return command{}, false
	}
	arguments, _, piped := strings.Cut(match[1], "|")
	if end := strings.IndexAny(arguments, "`;&<>#"); end >= 0 {
		arguments = arguments[:end]
	}
	c := parseArguments(strings.Fields(arguments))
	c.filtered = c.filtered || piped
	return c, true
}

func parseArguments(words []string) (c command) {
	var operands []string
	for i := 0; i < len(words); i++ {
		word := strings.Trim(words[i], `"':*=`)
		flag, value, hasValue := strings.Cut(word, "=")
		switch {
		case word == "":
		case word[0] != '-':
			operands = append(operands, word)
		case hasValue:
		case slices.Contains(flagsWithValues, flag) && i+1 < len(words):
			i++
			value = words[i]
		case len(flag) > 2 && flag[1] != '-':
			flag, value = flag[:2], flag[2:]
		}
		switch value = strings.Trim(value, `"':*,.`); flag {
		case "-n", "--namespace":
			if dnsLabel().MatchString(value) { // and not $NAMESPACE
				c.namespace = value
			}
		case "-A", "--all-namespaces":
			c.allNamespaces = value != "false"
		case "-l", "--selector", "--field-selector", "-f":
			c.filtered = true
		}
	}
	c.setOperands(operands)
	return c
}

var dnsLabel = lazily(`^[a-z0-9][a-z0-9-]*$`)

// setOperands reads "get pods", "describe pod NAME" or "describe pod/NAME".
func (c *command) setOperands(operands []string) {
	if len(operands) > 0 {
		c.verb = operands[0]
	}
	if len(operands) < 2 {
		return
	}
	resource, name, _ := strings.Cut(operands[1], "/")
	if name == "" && len(operands) > 2 {
		name = operands[2]
	}
	c.filtered = c.filtered || name != ""
	if objectName().MatchString(name) {
		c.name = name
	}
	if resource != "all" && !strings.Contains(resource, ",") {
		c.kind = kindNamed(resource)
	}
}

var resourceName = lazily(`^[A-Za-z][A-Za-z0-9]*(?:\.[a-z0-9.-]+)?$`)

// kindNamed reads "po", "deployment.apps" or "certificates.cert-manager.io". A custom kind's capitals are lost: it is "Certificate".
func kindNamed(resource string) kinds.Kind {
	if !resourceName().MatchString(resource) {
		return kinds.Kind{}
	}
	name, group, _ := strings.Cut(resource, ".")
	if kind, found := kinds.Lookup(name); found {
		if qualified, _ := kinds.Qualify(kind.Name, group+"/"); qualified == kind.Name {
			return kind
		}
	}
	for _, ending := range [...][2]string{{"ies", "y"}, {"sses", "ss"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(name, ending[0]); found && stem != "" {
			name = stem + ending[1]
			break
		}
	}
	return kinds.Kind{Name: strings.ToUpper(name[:1]) + name[1:], Group: group, Namespaced: true}
}

// commandOfFile reads a name such as kubectl_--namespace_shop_get_pods, describe-pods.txt or get_nodes.
// A name can say too little to show that a list is whole, so only its kind and namespace are taken.
func commandOfFile(file string) command {
	name := path.Base(file)
	name = strings.TrimSuffix(name, path.Ext(name))
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' || r == ' ' })
	c := command{namespace: parseArguments(words).namespace}
	words = strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("_-. ", r) })
	if i := slices.IndexFunc(words, func(word string) bool { return word == "get" || word == "describe" }); i >= 0 {
		words = words[i+1:]
	}
	if len(words) > 0 {
		c.kind, _ = kinds.Lookup(words[0]) // the zero kind for any other word
	}
	return c
}
