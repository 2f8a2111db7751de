reprise_test(json)
