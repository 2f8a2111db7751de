reprise_test(compare reprise::harness)
