"""What to act on, as plain data: findings by group and theme, the inbox, and masking."""

from subjx.findings.masking import Masker, masking_note
from subjx.findings.names import student_names

__all__ = ["Masker", "masking_note", "student_names"]
