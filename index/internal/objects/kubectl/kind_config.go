package kubectl

import (
	"strings"
)

// A quota's description has no key of its own, so the header of its table is given one.
const quotaKey = "Resource Used Hard"

var quotaPrinter = &printer{
	kind: "ResourceQuota",
	keys: quotaKey + ",!Status", // a namespace's description shows its quotas too
	read: func(d *description, o mapping) {
		for _, l := range d.lines() {
			addQuotas(o, quotaLine().FindAllStringSubmatch(l.text, 1))
		}
	},

	columns: "REQUEST,LIMIT",
	readRow: func(r row, o mapping) {
		addQuotas(o, quotaCell().FindAllStringSubmatch(r.get("REQUEST")+" "+r.get("LIMIT"), -1))
	},
}

var (
	quotaLine = lazily(`^([a-z][\w./-]*) +(` + quantityPattern + `) +(` + quantityPattern + `)$`)
	quotaCell = lazily(`([\w./-]+): (` + quantityPattern + `)/(` + quantityPattern + `)`)
)

func isQuotaHeader(l line) bool {
	return strings.HasPrefix(l.text, "Resource ") && strings.Join(strings.Fields(l.text), " ") == quotaKey
}

// addQuotas takes matches of a resource, its use and its limit.
func addQuotas(o mapping, matches [][]string) {
	for _, match := range matches {
		o.at("status").at("used")[match[1]] = text(match[2])
		o.at("status").at("hard")[match[1]] = text(match[3])
		o.at("spec").at("hard")[match[1]] = text(match[3])
	}
}

var secretPrinter = &printer{
	kind:   "Secret",
	keys:   "Type,Data",
	fields: []field{{"Type", "type", asText}},
	read:   readDataKeys,

	columns:   "TYPE,DATA",
	rowFields: []field{{"TYPE", "type", asText}},
}

var configMapPrinter = &printer{kind: "ConfigMap", keys: "Data", read: readDataKeys, columns: "DATA,AGE"}

// readDataKeys keeps the keys alone, which is all that a reference can be checked against.
func readDataKeys(d *description, o mapping) {
	for _, e := range d.child("Data").entries() {
		o.at("data")[e.key] = text("")
	}
}

var serviceAccountPrinter = &printer{kind: "ServiceAccount", keys: "Image pull secrets", columns: "SECRETS,AGE"}

var namespacePrinter = &printer{
	kind:   "Namespace",
	keys:   "Labels,Annotations,Status,!Namespace",
	fields: []field{{"Status", "status.phase", asPhase}},

	columns:    "STATUS,AGE",
	firstValue: lazily(`^(?:Active|Terminating)$`),
	rowFields:  []field{{"STATUS", "status.phase", asText}},
}
