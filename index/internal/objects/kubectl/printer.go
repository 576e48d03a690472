package kubectl

import (
	"slices"
	"strings"

	"braid/index/internal/objects/kinds"
)

// printer is how kubectl prints one kind, and so how to read it back. To add a kind, write one and list it below.
type printer struct {
	kind string

	keys   signature // of a description, which does not name its kind
	fields []field
	read   func(d *description, o mapping) // for what fields cannot say; may be nil

	columns    signature
	firstValue lazyRegexp // where the columns are too common to show the kind, the value after the name does
	rowFields  []field
	readRow    func(r row, o mapping) // may be nil
}

// printers are tried in order, so a kind comes before another whose signature is part of its own.
var printers = []*printer{
	podPrinter, nodePrinter,
	daemonSetPrinter, deploymentPrinter, statefulSetPrinter, cronJobPrinter, jobPrinter, replicaSetPrinter, replicationControllerPrinter,
	deploymentConfigPrinter, autoscalerPrinter, disruptionBudgetPrinter,
	servicePrinter, endpointSlicePrinter, endpointsPrinter, ingressPrinter, ingressClassPrinter, routePrinter, networkPolicyPrinter,
	volumePrinter, claimPrinter, storageClassPrinter,
	quotaPrinter, secretPrinter, configMapPrinter, serviceAccountPrinter, namespacePrinter,
	operatorPrinter, clusterVersionPrinter, poolPrinter, machinePrinter, signingRequestPrinter, componentStatusPrinter, apiServicePrinter,
}

// printerOf gives the general printer for a kind that has none of its own.
func printerOf(kind kinds.Kind) *printer {
	builtIn, _ := kinds.Lookup(kind.Name)
	if i := slices.IndexFunc(printers, func(p *printer) bool { return p.kind == kind.Name }); i >= 0 && builtIn.Group == kind.Group {
		return printers[i]
	}
	return generalPrinter
}

// signature is the keys or columns that mark a kind: "A,!B|C" is A without B, or else C.
type signature string

func (s signature) match(has func(name string) bool) bool {
	for alternative := range strings.SplitSeq(string(s), "|") {
		lacks := func(name string) bool {
			name, forbidden := strings.CutPrefix(name, "!")
			return has(name) == forbidden
		}
		if alternative != "" && !slices.ContainsFunc(strings.Split(alternative, ","), lacks) {
			return true
		}
	}
	return false
}

// condition is one item of status.conditions.
func condition(conditionType, status, reason, message string) mapping {
	c := mapping{"type": text(conditionType), "status": text(status)}
	c.set("reason", asText(reason))
	c.set("message", asText(message))
	return c
}

func (m mapping) addCondition(c mapping) { m.at("status").append("conditions", c) }

// conditionOf gives an object's condition of a type, or nil.
func (m mapping) conditionOf(conditionType string) mapping {
	status, _ := m["status"].(mapping)
	conditions, _ := status["conditions"].(list)
	for _, item := range conditions {
		if c, _ := item.(mapping); c["type"] == text(conditionType) {
			return c
		}
	}
	return nil
}

// addColumnConditions reads columns such as AVAILABLE and DEGRADED, which hold the status of the condition of that name.
func addColumnConditions(r row, o mapping, types ...string) {
	for _, conditionType := range types {
		if status := r.get(strings.ToUpper(conditionType)); conditionShapes["STATUS"].fits(status) {
			o.addCondition(condition(conditionType, status, "", ""))
		}
	}
}
