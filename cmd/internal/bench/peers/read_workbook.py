"""Time calamine's reading of a workbook's first sheet, without turning its cells into Python values."""

import sys

from python_calamine import CalamineWorkbook
from timing import report

if __name__ == "__main__":
    report(lambda: CalamineWorkbook.from_path(sys.argv[1]).get_sheet_by_index(0))
