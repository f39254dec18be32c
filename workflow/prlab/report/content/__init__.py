"""What the report says, written once for every format and language.

compose      the whole report
context      one chapter's experiment, words and pictures, and how tables are put together
inline       rates, intervals, matrices and sweep points as inline content
generic      the sections that any experiment gets, from the parts in: sources, reading, setting,
             estimates, steps, methods, fits, performance, measures, sweeps, findings
causes       why a fit failed, in the report's language
written      the pages of a chapter of prlab.chapters
chapter      either kind of chapter, with its tables and figures by name
references   what a user's text may quote or place
own_text     that text as blocks, with the help of: quotes, latex, pictures, headings
arrangement  the order of the user's text and the generated parts
verdicts     the chapters' tested conclusions, and the audit
appendix     how the files were read, seeds, versions, the config and the programs
"""
