use super::units::{grouped, time};
use super::*;

/// A result that is just a table.
struct Names(&'static [&'static str]);

impl Printable for Names {
    fn table(&self) -> Table {
        let names = Table::default().data("name", self.0.iter().map(Cell::text)).titled("name").left();
        names.data("count", self.0.iter().map(|name| 1000 * name.len() as u128)).titled("how many")
    }
}

#[test]
fn a_table_needs_no_code_for_any_format() {
    let printed =
        [Format::Text, Format::Markdown, Format::Csv].map(|format| format.render(&Names(&["queen"])));
    let markdown = "| name  | how many |\n|-------|---------:|\n| queen |    5,000 |\n";
    assert_eq!(printed, ["name   how many\nqueen     5,000\n", markdown, "name,count\nqueen,5000\n"]);
    let json: serde_json::Value = Format::Json.render(&Names(&["queen"])).parse().unwrap();
    assert_eq!(json, serde_json::json!({"results": [{"name": "queen", "count": "5000"}]}));
}

#[test]
fn numbers_read_well() {
    assert_eq!([0u64, 999, 1000, 14_772_512].map(grouped), ["0", "999", "1,000", "14,772,512"]);
    assert_eq!(
        [0.0064, 2.1, 600.0, 9000.0, 302_400.0, 1e11].map(time),
        ["6.4 ms", "2.10 s", "10.0 min", "2.5 h", "3.5 days", "3,169 years"]
    );
}

#[test]
fn outside_text_stays_text() {
    assert_eq!(Format::Markdown.escaped("<b>a|b</b> [x](y) \u{1b}"), r"&lt;b>a\|b&lt;/b> \[x\](y) \\u{1b}");
    assert_eq!(
        Format::Csv.render(&Names(&["=cmd()", "a,\"b\"\n", "-0.5"])),
        "name,count\n'=cmd(),6000\n\"a,\"\"b\"\"\\n\",6000\n-0.5,4000\n"
    );
}
