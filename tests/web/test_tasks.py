"""Work in the background."""

import threading

from terazi.web.server import workbench


def test_closing_the_workbench_ends_its_work_before_the_files_go():
    has_begun, saw_folder = threading.Event(), []

    def endless(task):
        try:
            while True:
                has_begun.set()
                task.report(None)
        finally:
            saw_folder.append(bench.workspace.folder.exists())

    with workbench(port=0) as bench:
        task = bench.workspace.tasks.once("endless", endless)
        has_begun.wait()

    assert not task.is_working
    assert saw_folder == [True]
    assert not bench.workspace.folder.exists()
