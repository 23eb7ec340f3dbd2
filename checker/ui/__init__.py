"""The Streamlit app. `startup` starts its server, and `app` draws its pages."""
