"""Files that come in and go out."""

# pyright: reportUnusedImport=false
from ..binding.newcomers import members_of
from ..exchange.destinations import FileExists, save
from ..exchange.exports import ENDINGS, FOR_POSTING, format_of
from ..exchange.tables import read_table
from ..grammar.textfiles import check_size, filled_lines, read_text
from ..revisions.verdict import verify_file
