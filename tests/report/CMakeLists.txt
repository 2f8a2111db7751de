reprise_test(report reprise::harness)
