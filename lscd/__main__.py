from lscd.cli import main

raise SystemExit(main())
