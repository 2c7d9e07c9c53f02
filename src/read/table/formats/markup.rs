//! Tables in HTML, Markdown, wiki text and LaTeX. The last three are made into HTML first.

use super::{Found, Grid, Line, Place, Row, has_digit, html, on_line, sentence};
use pulldown_cmark::{Options, Parser};
use regex::Regex;

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub(super) fn read(Place { lines, .. }: Place) -> Found {
    let first = lines[0].text.trim();
    let up_to =
        |end: &Regex| lines.iter().position(|it| end.is_match(it.text)).map_or(lines.len(), |at| at + 1);
    let run = |row: &Regex| 1 + lines[1..].iter().take_while(|line| row.is_match(line.text)).count();
    let (length, to_html): (usize, fn(&str) -> String) = match first {
        _ if pattern!(r"(?i)<(table|tr)[\s>]").is_match(first) => {
            (up_to(pattern!("(?i)</table>")), str::to_owned)
        }
        _ if first.starts_with("{|") => (up_to(pattern!(r"^\s*\|\}")), from_wiki),
        _ if pattern!(r"\\begin\{(tabular|longtable|array)").is_match(first) => {
            (up_to(pattern!(r"\\end\{")), from_latex)
        }
        _ if pattern!(r"^[^%]*&.*\\\\").is_match(first) => {
            (run(pattern!(r"&|^\s*(%|\\\w*(line|rule))")), from_latex)
        }
        // Logs put bars between their fields too, but say what each field is.
        _ if first.starts_with(BARS) || first.contains(BARS) && sentence::size_in(first).is_none() => {
            return markdown(&lines[..run(pattern!(r"[|│┃║]|^\s*[-=+─-╿][-=+:\s─-╿]*$"))]);
        }
        _ => return Ok((Vec::new(), 0)),
    };
    let text = &lines[0].rest[..lines[0].rest.len() - lines.get(length).map_or(0, |next| next.rest.len())];
    Ok((html::tables(&to_html(text), lines[0].number).into_iter().flat_map(Grid::of_rows).collect(), length))
}

/// Whether a line only draws a border, or the rule under a header.
pub(super) fn is_rule(line: &str) -> bool {
    pattern!(r"^[-=+|:\s─-╿]*[-=─━═][-=+|:\s─-╿]*$").is_match(line)
}

/// Markdown, or a box that a program drew.
fn markdown(lines: &[Line]) -> Found {
    let filled: Vec<&Line> = lines.iter().filter(|line| !is_rule(line.text)).collect();
    let barred = |line: &&Line| {
        let text = if line.text.contains('$') { &without_latex(line.text) } else { line.text };
        rewritten!(text.trim(), r"^[|│┃║]?|[│┃║]" => "|") + "\n"
    };
    let body: String = filled.iter().map(barred).collect();
    // Markdown drops the cells that a header lacks, so the rows go under an empty one as wide as any.
    let width = body.lines().map(|row| row.trim_end_matches('|').matches('|').count()).max().unwrap_or(1);
    let (source, mut page) =
        (format!("{}|\n{}|\n{body}", "| ".repeat(width), "|-".repeat(width)), String::new());
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_OLD_FOOTNOTES;
    pulldown_cmark::html::push_html(&mut page, Parser::new_ext(&source, options));
    let mut rows: Vec<Row> = html::tables(&page, 0).into_iter().flatten().skip(1).collect();
    if rows.len() != filled.len() && has_digit(&body) {
        return Err(on_line(lines[0].number, "the rows of this table cannot be told apart"));
    }
    for (row, line) in rows.iter_mut().zip(filled) {
        row.iter_mut().for_each(|cell| cell.line = line.number);
    }
    Ok((Grid::of_rows(rows), lines.len()))
}

fn from_wiki(text: &str) -> String {
    rewritten!(text,
        r"(?m)^ *(\{\||\|[-+}]).*" => "<tr>",
        r"''|\{\{formatnum:(\d+)\}\}" => "$1",
        // What comes before a single bar is the cell's attributes.
        r"(?m)(?:^ *[|!]|\|\||!!)(?:([^|=\n]*=[^|\n]*)\|([^|]))?" => "<td $1>$2",
    )
}

fn from_latex(text: &str) -> String {
    let cells = rewritten!(text,
        r"(?m)(^|[^\\])%.*" => "$1",
        r"\\&|<" => "≺",
        r"^|&" => "<td>",
        r"\\multicolumn\{(\d)\}\{[^}]*\}" => "<span>$1",
        r"\\\\(\[[^\]\n]*\])?" => "<tr><td>",
    );
    // A cell opens on the line where its text is.
    rewritten!(without_latex(&cells), r"<td>(\s*)(?:<span>(\d))?" => "$1<td colspan='$2'>")
}

/// The text that LaTeX would print, near enough.
fn without_latex(text: &str) -> String {
    rewritten!(text,
        r"(?x) \\ (?: begin \{[^}]*\} (?:\[\w\])? | multirow \{[^}]*\} | \w*color (?:\[\w+\])?
                    | [hv]?phantom | [hv]space\*? | footnote | caption | label | cite | tnote | end
                    | textsuperscript | cline | cmidrule (?:\(\w+\))? ) \{ (?: [^{}] | \{[^{}]*\} )* \}
             | \\ (?: addlinespace | footnotemark | \w+rule ) \[[^\]]*\]
             | \^ \{? (?: \\[a-z]+ | [a-z*] ) \}?" => "",
        r"\\times|\\cdot" => "×",
        r"\\[,;: ]|\\thinspace|(\d)~" => "$1 ",
        r"\\[a-zA-Z]+|[\\{}$]" => "",
    )
}
