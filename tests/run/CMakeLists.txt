reprise_test(run reprise::harness)
