use zk_verify::{Source, numbers};

#[test]
fn numbers_come_whole_with_sign_and_unit() {
    let text =
        "In 2019–21, p53 and H2O fell -0.5% to $1,200.50 (p<.05), 3 × 10⁻⁴ mg/L, 1½ h, [1,2,3], v 1.2.3, 2 million.";
    let found = numbers(text);
    let spelt: Vec<&str> = found.iter().map(|number| &text[number.span()]).collect();
    assert_eq!(spelt.join("|"), "2019|21|-0.5%|$1,200.50|.05|3 × 10⁻⁴ mg/L|1½ h|1|2|3|1.2.3|2 million");
}

#[test]
fn the_same_quantity_is_found_in_any_spelling() {
    for (source, claim) in [
        ("4.20 m", "4,2 metros"),
        ("1,234.5 km", "1.234,5 Kilometer"),
        ("12,000 birds", "12 000, 12000 or 12.000"),
        ("1.5 million euros", "€1,500,000 or 1,5 millones de euros"),
        ("35 per cent", "35 % or 35 Prozent"),
        ("−3 °C", "-3 degrees"),
        ("p = .05", "0.05"),
        ("2 × 10⁻³", "2e-3 or 0.002"),
        ("from 5 to 10 mg/kg", "5 mg, or 10 mg per kg"),
        ("from 5% to 10%", "5–10%"),
        ("3 to 5 million", "3 million"),
        ("Twenty-one of two hundred", "21 of 200"),
        ("row 12 345", "345"),
        ("158\n175", "158 175"),
        ("a 6-week trial of 5 ml", "6 semanas, 5 mL"),
        ("8 km2", "8 km²"),
        ("约３万人", "30,000"),
        ("the 1990s", "década de 1990"),
    ] {
        assert!(!numbers(claim).is_empty());
        assert_eq!(Source::new(source).missing_numbers(claim), [], "{claim}");
    }
}

#[test]
fn another_value_sign_or_unit_is_missing() {
    for (source, claim) in [
        ("142", "42"),
        ("4.25", "4.2"),
        ("4.2", "42"),
        ("0.125", "125"),
        ("10 000", "10"),
        ("−4", "4"),
        ("3-4", "-4"),
        ("42%", "42 boats"),
        ("42 boats", "42%"),
        ("5 mW", "5 MW"),
        ("5 days", "5 años"),
        ("5 mg/kg", "5 mg/L"),
        ("20 °C", "20 °F"),
        ("3 m²", "3 m"),
        ("$5", "€5"),
        ("2 million", "2 billion"),
        ("2 million", "2"),
        ("10²", "102"),
        ("p53", "53"),
        ("often", "10"),
    ] {
        assert!(!numbers(claim)[0].is_in(source), "{claim} in {source}");
    }
}
