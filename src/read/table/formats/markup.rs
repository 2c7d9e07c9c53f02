//! Tables in HTML, from the tokens of `html5gum`. Markdown, wiki text and LaTeX are made into HTML first.

use super::*;
use html5gum::{DefaultEmitter, Token, Tokenizer};
use pulldown_cmark::{Options, Parser};

const BARS: [char; 4] = ['|', '│', '┃', '║'];
const WIDEST_SPAN: usize = 9;

pub(super) fn read(lines: &[Line]) -> Found {
    let (first, last) = (lines[0].text.trim(), lines.len() - 1);
    let up_to = |end: &Regex| 1 + lines.iter().position(|line| end.is_match(line.text)).unwrap_or(last);
    let run = |row: &Regex| 1 + lines[1..].iter().take_while(|line| row.is_match(line.text)).count();
    let starts = |pattern: &Regex| pattern.is_match(first);
    let (length, to_html): (usize, fn(&str) -> String) = match first {
        _ if starts(regex!(r"(?i)<(table|tr)[\s>]")) => (up_to(regex!("(?i)</table>")), str::to_owned),
        _ if first.starts_with("{|") => (up_to(regex!(r"^\s*\|\}")), from_wiki),
        _ if starts(regex!(r"\\begin\{(tabular|longtable|array)")) => (up_to(regex!(r"\\end\{")), from_latex),
        _ if starts(regex!(r"^[^%]*&.*\\\\")) => (run(regex!(r"&|^\s*(%|\\\w*(line|rule))")), from_latex),
        // Logs put bars between their fields too, but say what each field is.
        _ if first.starts_with(BARS) || first.contains(BARS) && log::size_in(first).is_none() => {
            return markdown(&lines[..run(regex!(r"[|│┃║]|^\s*[-=+─-╿][-=+:\s─-╿]*$"))]);
        }
        _ => return Ok((Vec::new(), 0)),
    };
    let html = to_html(&lines[..length].iter().map(|line| line.text).join("\n"));
    Ok((tables(&html, lines[0].number).into_iter().flat_map(Grid::of_rows).collect(), length))
}

/// The rows of each table in some HTML that starts at `first_line`.
fn tables(html: &str, first_line: usize) -> Vec<Vec<Row>> {
    let line_ends = memchr::memchr_iter(b'\n', html.as_bytes()).collect_vec();
    let (mut tables, mut rows, mut row, closed) = (vec![], vec![], Row::new(), format!("{html}<table>"));
    // The cell that is open with the columns that it spans, and the element that is being skipped.
    let (mut open, mut skipped): (Option<(Cell, usize)>, _) = (None, None);
    // By column, the first row that no cell from above reaches into.
    let mut free_from = std::collections::HashMap::new();
    for token in Tokenizer::new_with_emitter(&closed, DefaultEmitter::<usize>::new_with_span()).flatten() {
        match (token, &mut open) {
            (Token::StartTag(tag), _) if matches!(&tag.name[..], b"table" | b"tr" | b"td" | b"th") => {
                row.extend(open.iter().flat_map(|(it, span)| vec![Cell::new(it.line, &it.text); *span]));
                (open, skipped) = (None, None);
                if matches!(&tag.name[..], b"table" | b"tr") {
                    rows.extend(Some(take(&mut row)).filter(|row| !row.is_empty()));
                    tables.extend((&tag.name[..] == b"table").then(|| take(&mut rows)));
                    continue;
                }
                let number = |name: &[u8]| str::from_utf8(tag.attributes.get(name)?).ok()?.parse().ok();
                let span = |name: &[u8]| number(name).map_or(1, |span: u8| usize::from(span.max(1)));
                let line = first_line + line_ends.partition_point(|&end| end < tag.span.start);
                let here = (tables.len(), rows.len());
                let free = (row.len()..WIDEST_SPAN).find(|column| free_from.get(column) <= Some(&here));
                row.resize(free.unwrap_or(row.len()), Cell::new(line, ""));
                free_from.insert(row.len(), (here.0, here.1 + span(b"rowspan")));
                open = Some((Cell::new(line, ""), span(b"colspan").min(WIDEST_SPAN)));
            }
            (Token::StartTag(tag), Some((Cell { text, .. }, _))) => match &tag.name[..] {
                b"sup" if regex!(r"^\d([.,]\d+)?\s*[x×]\s*10$").is_match(text) => text.push('^'),
                b"sup" | b"ref" | b"del" | b"s" | b"caption" if !tag.self_closing => skipped = Some(tag.name),
                name => text.extend(matches!(name, b"br" | b"p" | b"div").then_some(' ')),
            },
            (Token::EndTag(tag), _) if skipped.as_ref() == Some(&tag.name) => skipped = None,
            (Token::EndTag(tag), _) if matches!(&tag.name[..], b"td" | b"th") => skipped = Some(tag.name),
            (Token::String(text), Some((cell, _))) if skipped.is_none() => {
                cell.text += &String::from_utf8_lossy(&text);
            }
            _ => {}
        }
    }
    tables
}

/// Whether a line only draws a border, or the rule under a header.
pub(super) fn is_rule(line: &str) -> bool {
    regex!(r"^[-=+|:\s─-╿]*[-=─━═][-=+|:\s─-╿]*$").is_match(line)
}

/// Markdown, or a box that a program drew.
fn markdown(lines: &[Line]) -> Found {
    let filled = lines.iter().filter(|line| !is_rule(line.text)).collect_vec();
    let plain = |text: &str| if text.contains('$') { without_latex(text) } else { text.to_owned() };
    let barred = |line: &&Line| rewritten!(plain(line.text.trim()), r"^[|│┃║]?|[│┃║┆]" => "|");
    let (body, mut page) = (filled.iter().map(barred).join("\n"), String::new());
    // Markdown drops the cells that a header lacks, so the rows go under an empty one as wide as any.
    let width = body.lines().map(|row| row.trim_end_matches('|').matches('|').count()).max().unwrap_or(1);
    let source = format!("{}|\n{}|\n{body}", "| ".repeat(width), "|-".repeat(width));
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_OLD_FOOTNOTES;
    pulldown_cmark::html::push_html(&mut page, Parser::new_ext(&source, options));
    let mut rows = tables(&page, 0).into_iter().flatten().skip(1).collect_vec();
    if rows.len() != filled.len() && has_digit(&body) {
        return Err(on_line(lines[0].number, "the rows of this table cannot be told apart"));
    }
    rows.iter_mut().zip(filled).for_each(|(row, line)| row.iter_mut().for_each(|it| it.line = line.number));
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
        r"\\\\(\[[^\]\n]*\])?|\\tabularnewline" => "<tr><td>",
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
