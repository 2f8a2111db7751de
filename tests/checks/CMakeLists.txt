reprise_test(checks reprise::harness)
