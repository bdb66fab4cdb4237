.PHONY: course test-course

course: .venv/.course ## Run the course's notebooks and write reports/course/ [OPTIONS="--store"]
	$(BIN)/python -m lscd.course $(OPTIONS)

test-course: .venv/.course ## Run the course's tests, fetching its corpora if need be
	LSCD_TEST_COURSE=1 $(BIN)/pytest tests/course

.venv/.course: .venv/.base
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[course]'
	touch $@
